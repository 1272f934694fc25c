"""The words and zones of the made-up calendar."""

from ics_text import component

APPOINTMENTS: list[str] = [
    "Physiotherapy", "Swimming", "Choir", "Parents' evening", "Bike repair", "Eye test", "Theatre, row 4", "Market",
    "Tax adviser", "Crêpes at noon", "Νέα ελληνικά", "書道教室", "Climbing 🧗", "Vet",
]
PROJECTS: list[str] = ["Billing", "Search", "Onboarding", "Mobile", "Security", "Pricing", "Launch", "Backlog"]
MEETINGS: list[str] = ["check-in", "demo", "estimate", "briefing", "handover", "interview", "deep dive"]
ABSENCES: list[str] = ["Vacation", "Trade fair", "Training", "Moving house", "Sick leave", "Camping ⛺"]
ANNIVERSARIES: list[str] = [
    f"Founding of {club}"
    for club in ["Ajax", "Benfica", "Celtic", "Dynamo", "Everton", "Fulham", "Genoa", "Hertha", "Inter", "Lazio", "PSV"]
]
# About one event in 1,400 has this title.
RARE_TITLE: str = ANNIVERSARIES[0]

PLACES: list[str] = [
    "Canteen", "Second floor, east", "Library", "Town hall", "https://video.example.org/j/5550123",
    "Königsallee 21, 40212 Düsseldorf", "8 Station Road, Northfield", "大阪市北区梅田3丁目",
]
PARAGRAPHS: list[str] = [
    "Topics:\n- last week's numbers\n- risks\n- any other business",
    "Add your points to the minutes, or send them by the evening before.",
    "By phone: +44 20 7946 0123; code 90210",
    "Minutes: https://wiki.example.org/spaces/team/pages/8812734/minutes?view=all",
    "The draft is under D:\\Shared\\Drafts\\current.",
    "The side entrance is closed, so use the one by the car park.",
    "If this time does not suit you, propose another one.",
    "Änderungen bitte früh melden. 会場は当日お知らせします。Merci à tous 👍",
]
# Each has a display name and a mailbox.
GUESTS: list[tuple[str, str]] = [
    ("Accounts", "accounts"), ("Front desk", "desk"), ("Legal", "legal"), ("Operations", "ops"),
    ('"Sales, North"', "north"), ("Büro Köln", "koeln"), ("Équipe Lyon", "lyon"), ("大阪支社", "osaka"),
    ("Research", "research"), ("Help desk", "help"), ("Purchasing", "buy"), ("Press office", "press"),
]

HOME_ZONE: str = "Europe/Berlin"
# How often each zone is used.
ZONE_WEIGHTS: dict[str, int] = {HOME_ZONE: 7, "America/New_York": 2, "Asia/Tokyo": 1}


def observance(kind: str, onset: str, before: str, after: str, yearly: str = "") -> list[str]:
    lines = [f"DTSTART:{onset}", f"TZOFFSETFROM:{before}", f"TZOFFSETTO:{after}"]
    if yearly:
        lines.append(f"RRULE:FREQ=YEARLY;{yearly}")
    return component(kind, lines)


# As in Google's exports, a zone has only its present rules, counted from 1970.
ZONE_DEFINITIONS: list[str] = [
    *component("VTIMEZONE", [
        "TZID:Europe/Berlin",
        *observance("DAYLIGHT", "19700329T020000", "+0100", "+0200", "BYMONTH=3;BYDAY=-1SU"),
        *observance("STANDARD", "19701025T030000", "+0200", "+0100", "BYMONTH=10;BYDAY=-1SU"),
    ]),
    *component("VTIMEZONE", [
        "TZID:America/New_York",
        *observance("DAYLIGHT", "19700308T020000", "-0500", "-0400", "BYMONTH=3;BYDAY=2SU"),
        *observance("STANDARD", "19701101T020000", "-0400", "-0500", "BYMONTH=11;BYDAY=1SU"),
    ]),
    *component("VTIMEZONE", ["TZID:Asia/Tokyo", *observance("STANDARD", "19700101T000000", "+0900", "+0900")]),
]
