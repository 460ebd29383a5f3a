"""python -m benchmarks.reminders"""
