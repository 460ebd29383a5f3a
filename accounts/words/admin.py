from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts import names
from accounts.words.models import Word, keys_of
from config.base.admin.acts import Act
from config.base.admin.pages import AdminWithActs
from config.base.errors import ApiError
from config.base.text import counted

# Every new name is held against all of them.
MAX_WORDS = 2000
MIN_LETTERS = 2


class AddWords(Act[Word]):
    slug = "words"
    label = "Add words"
    permission = "words.change_word"
    explanation = (
        "They bind the names that players choose from now on, for themselves and their leagues. "
        "Case, accents, signs and look-alike letters make no difference."
    )

    words = forms.CharField(
        max_length=MAX_WORDS * names.MAX_LENGTH,
        widget=forms.Textarea({"rows": 6}),
        help_text="Between spaces, commas or lines. One that is listed already gets this rule.",
    )
    rule = forms.ChoiceField(
        choices=[
            (Word.Rule.RESERVED, "Reserve: no name may be just this"),
            (Word.Rule.FORBIDDEN, "Forbid: no name may have it, even inside a longer word"),
        ],
    )

    def clean_words(self) -> list[Word]:
        words = {}
        for text in self.cleaned_data["words"].replace(",", " ").split():
            try:
                names.validate_name(text)
            except ValidationError as error:
                raise ValidationError(f"“{text[:50]}”: {error.messages[0]}") from None
            spelling, shape = keys_of(text)
            if sum(map(str.isalnum, text)) < MIN_LETTERS or not (spelling and shape):
                raise ValidationError(f"“{text}” needs {MIN_LETTERS} letters or more.")
            words[spelling] = Word(text=text, spelling_key=spelling, shape_key=shape)
        if not words:
            raise ValidationError("Give at least one word.")
        return list(words.values())

    def perform(self) -> str:
        words, rule = self.cleaned_data["words"], self.cleaned_data["rule"]
        for word in words:
            word.rule = rule
        Word.objects.bulk_create(
            words, update_conflicts=True, unique_fields=["spelling_key"], update_fields=["rule"]
        )
        if Word.objects.count() > MAX_WORDS:
            raise ApiError("too_many_words", f"The list has room for {MAX_WORDS:,} words.")
        self.log(words, f"{rule.capitalize()}.")
        return f"{counted(len(words), 'word')} {rule}."


class AllowWords(Act[Word]):
    slug = "allow"
    label = "Allow again"
    permission = "words.change_word"
    explanation = "The word leaves the list."

    def perform(self) -> str:
        self.log(self.subjects, "Allowed again.", is_deletion=True)
        Word.objects.filter(pk__in=[word.pk for word in self.subjects]).delete()
        self.next_url = reverse("admin:words_word_changelist")
        return f"{counted(len(self.subjects), 'word')} allowed again."


@admin.register(Word)
class WordAdmin(AdminWithActs[Word]):
    list_display = ("text", "rule")
    list_filter = ("rule",)
    list_title = "Words in names"
    ordering = ("text",)
    search_fields = ("text",)
    search_help_text = "Find a word"
    page_template = "admin/words/word.html"
    list_acts = (AddWords,)
    page_acts = bulk_acts = (AllowWords,)
