from django.db import models

from accounts import names


class Word(models.Model):
    class Rule(models.TextChoices):
        RESERVED = "reserved"
        FORBIDDEN = "forbidden"

    id = models.BigAutoField(primary_key=True)
    text = models.CharField("word", max_length=names.MAX_LENGTH)
    rule = models.CharField(max_length=16, choices=Rule)
    spelling_key = models.TextField(unique=True, editable=False)
    shape_key = models.TextField(editable=False)

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.text
