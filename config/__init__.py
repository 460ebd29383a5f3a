"""Settings, URLs, processes, and the few pages that span apps."""
