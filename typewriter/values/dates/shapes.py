"""The shapes of dates, periods and times, as patterns over kinds of pieces.

A lower-case word stands for one piece of that kind. `<kind>` also keeps its value, and `<name:kind>` keeps it
under another name. A word in capitals is one of the fragments. `|`, `?` and brackets work as in a regex.
"""

FRAGMENTS = {
    "LEAD": "(<weekday> dot? comma? daypart?)? the? <day_word>? day_word?",
    "DAY": "(<day> <suffix>? | <day:nth>)",
    "YEAR": "((comma|dash|slash|of)? year_word? <year> | comma? (year_word|apostrophe) <short_year>"
    " | of? (<year_shift:shift> year_word | year_word <year_shift:shift_after>))",
    "WEEK": "(<week_shift:shift> week | week <week_shift:shift_after>)",
    "MONTH": "(<month_shift:shift> month_word | month_word <month_shift:shift_after>)",
    "SPAN": "(<count> (<days>|<months>))",
    "STRETCH": "(week|month_word|quarter_word|year_word)",
    "EVENING": "(<meridiem> daypart? | <daypart>)",
}

DATES = {
    "year_first": "LEAD <year> (slash|dash|dot) <month:number> (slash|dash|dot) <day>",
    "numeric": "LEAD <first:number> (slash <second:number> (slash (<year>|<short_year>) | year_word <year>)?"
    " | dash <second:number> (dash (<year>|<short_year>))?"
    " | dot <second:number> (dot (<year>|<short_year>))?)",
    "day_month": "LEAD DAY ((dash <month> dash | slash <month> slash | <month> slash) <short_year>"
    " | (of|dash|slash|dot|comma)? <month> (dot? YEAR | <loose_year:short_year>)?)"
    " | <day_word>? day_word? <day:spelt_day> <month> YEAR?",
    "month_day": "LEAD <month> (dot? the? DAY YEAR? | (dash|slash) <day> (dash|slash) <year>)",
    "day_of_month": "LEAD DAY (of? MONTH | <instant>) | day_word? <day_word> <day:spelt_day> MONTH",
    "lone_day": "<the> <day:nth> | LEAD DAY (comma? <year>)?"
    " | day_word? <day_word> <day:spelt_day> | <day:spelt_day> <suffix>",
    "named_day": "<day_offset>",
    "counted": "<direction:direction_before> SPAN <closing:direction_after>?"
    " | SPAN <direction:direction_after> | SPAN since <day_offset>",
    "month_end": "the? end of? the? (MONTH | month_word | <month> YEAR?) | <month_shift:shift>? end_of_month",
    "weekday": "WEEK comma? <weekday> | (<nearest>|<shift>) <weekday>"
    " | <weekday> (of? WEEK | <nearest:nearest_after> | <shift:shift_after>)?",
}
# Only ever read whole: in running text these would join things that merely stand side by side.
WHOLE_DATES = {"year_month_day": "LEAD <year> (dot|dash|slash|comma)? <month> (dot|dash|slash)? DAY"}
VAGUE_DATES = {
    "vague": "(part|end) (dash|of)? the? (<month> YEAR? | shift STRETCH | STRETCH shift_after?)"
    " | shift (week|weekend|month_word|quarter_word) | (week|month_word|quarter_word) shift_after"
    " | direction_before (few (days|months) | count working_days) | few (days|months) direction_after",
}
PERIODS = {
    "month": "<month> (dot? YEAR | slash short_year)?",
    "numeric_month": "<month_letter>? <month:number> slash <year>",
    "quarter": "(quarter_word|<quarter_letter>) (<quarter:number>|<quarter:roman>) YEAR?"
    " | nth quarter_word YEAR",
    "year": "year_word <year> | fiscal (year|short_year) ((dash|slash) (year|short_year))?",
}
TIMES = {
    "clock": "hour <colon> minute (colon minute)? (EVENING | <meridiem_letter>)?",
    "spoken": "<past> hour EVENING? | hour (dot? minute | minute_word)? <meridiem> daypart? | hour? noon",
    "by_daypart": "hour (dot? minute | minute_word)? <in_daypart>"
    " | <lead_daypart> hour (colon <minute>)? meridiem?",
    "hours": "hour <hour_word> (<minute> minute_word? | minute_word)? EVENING?",
    "cued_clock": "hour dot minute clock_word | hour minute_word <daypart>?",
}
SHAPES = DATES | WHOLE_DATES | VAGUE_DATES | PERIODS | TIMES
