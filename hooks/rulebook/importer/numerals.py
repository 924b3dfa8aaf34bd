"""Writes the numbers of automatic lists the way that Word and browsers show them."""

DIGITS = "零一二三四五六七八九"
SEQUENCES = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographLegalTraditional": "壹貳參肆伍陸柒捌玖拾",
    "chineseLegalSimplified": "壹贰叁肆伍陆柒捌玖拾",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
}
ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def numeral(number: int, form: str) -> str:
    """Return a number in one of Word's formats, or in digits where the format runs out."""
    tens, units = divmod(number, 10)
    if 0 < number <= len(SEQUENCES.get(form, "")):
        return SEQUENCES[form][number - 1]
    if form.endswith("Roman") and 0 < number < 40:
        roman = "X" * tens + ROMAN_UNITS[units]
        return roman.lower() if form == "lowerRoman" else roman
    if "Counting" in form and 0 < number < 100:
        words = (DIGITS[tens] if tens > 1 else "") + ("十" if tens else "")
        return words + (DIGITS[units] if units else "")
    return str(number)
