import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

/// It is Wednesday, 23 December 2026, 10:00 in Berlin.
struct QuickEntryTests {
    /// Each sentence, and its title, start, end (or last day) and rule. An end on the start's day is a time alone.
    private static let meanings: [String: String] = [
        // Times and ranges
        "Lunch with Sam tomorrow 12:30-13:30": "Lunch with Sam | 2026-12-24 12:30 | 13:30",
        "Lunch with Sam at noon": "Lunch with Sam | 2026-12-23 12:00 | 13:00",
        "Review 2-3pm": "Review | 2026-12-23 14:00 | 15:00",
        "Review 2 - 3 PM tomorrow": "Review | 2026-12-24 14:00 | 15:00",
        "Review from 2 to 3:30pm on friday": "Review | 2026-12-25 14:00 | 15:30",
        "Review 5 jan 2 to 3pm": "Review | 2027-01-05 14:00 | 15:00",
        "Review between 11 and 1pm": "Review | 2026-12-23 11:00 | 13:00",
        "Review 11am until 1pm": "Review | 2026-12-23 11:00 | 13:00",
        "Review 9:00–10:15 monday": "Review | 2026-12-28 09:00 | 10:15",
        "Dentist 3pm tomorrow": "Dentist | 2026-12-24 15:00 | 16:00",
        "Dentist at 9.30 a.m. on Monday.": "Dentist | 2026-12-28 09:30 | 10:30",
        "Tomorrow at 8am, take the car in": "take the car in | 2026-12-24 08:00 | 09:00",
        "Friday 19:00: Dinner, drinks and cards": "Dinner, drinks and cards | 2026-12-25 19:00 | 20:00",
        "Dinner - friday 7pm - with Ann": "Dinner with Ann | 2026-12-25 19:00 | 20:00",
        "Dinner tomorrow at 19": "Dinner | 2026-12-24 19:00 | 20:00",
        "Dinner tonight at 8": "Dinner | 2026-12-23 20:00 | 21:00",
        "Dinner friday evening 7:30-9:00": "Dinner | 2026-12-25 19:30 | 21:00",
        "Run tomorrow morning at 7 o'clock": "Run | 2026-12-24 07:00 | 08:00",
        "Party saturday 22:00-2:00": "Party | 2026-12-26 22:00 | 2026-12-27 02:00",
        "Party 8pm saturday until 2am": "Party | 2026-12-26 20:00 | 2026-12-27 02:00",
        "Fireworks dec 31 at midnight": "Fireworks | 2027-01-01 00:00 | 01:00",
        "Trip friday 18:00 to sunday 14:00": "Trip | 2026-12-25 18:00 | 2026-12-27 14:00",
        "Trip friday 18:00 to 14:00 sunday": "Trip | 2026-12-25 18:00 | 2026-12-27 14:00",
        "Focus now for 25 minutes": "Focus | 2026-12-23 10:00 | 10:25",
        "Tea in 20 minutes": "Tea | 2026-12-23 10:20 | 11:20",
        "Tea in half an hour": "Tea | 2026-12-23 10:30 | 11:30",
        "Tea +2h": "Tea | 2026-12-23 12:00 | 13:00",
        "Launch 2027-01-05T09:00-05:00": "Launch | 2027-01-05 15:00 | 16:00",
        "Lunch at 1 with Sam tomorrow": "Lunch with Sam | 2026-12-24 13:00 | 14:00",
        "Review tomorrow 2-3": "Review | 2026-12-24 14:00 | 15:00",
        "Work friday 9-5": "Work | 2026-12-25 09:00 | 17:00",
        "Talk friday 10 til 12": "Talk | 2026-12-25 10:00 | 12:00",
        "Dinner friday 7:30": "Dinner | 2026-12-25 19:30 | 20:30",
        "Dinner friday 07:30": "Dinner | 2026-12-25 07:30 | 08:30",
        "Breakfast friday at 7": "Breakfast | 2026-12-25 07:00 | 08:00",
        "Haircut tmrw 5pm": "Haircut | 2026-12-24 17:00 | 18:00",
        "Haircut 2moro at 5ish": "Haircut | 2026-12-24 17:00 | 18:00",
        "Call friday 3pm with a 10 minute reminder": "Call | 2026-12-25 15:00 | 16:00",
        "Arzt am Freitag um 10:00 bis 11:30": "Arzt | 2026-12-25 10:00 | 11:30",
        "Chor jeden Dienstag 19:00": "Chor | 2026-12-29 19:00 | 20:00 | FREQ=WEEKLY;BYDAY=TU",
        "Arzt morgen 14h30": "Arzt | 2026-12-24 14:30 | 15:30",
        "Arzt 15. März 10:00": "Arzt | 2027-03-15 10:00 | 11:00",
        "Arzt Freitag 10:00": "Arzt | 2026-12-25 10:00 | 11:00",

        // Days
        "Steuer 15.3.": "Steuer | 2027-03-15 | 2027-03-15",
        "Swim tuesday next week": "Swim | 2026-12-29 | 2026-12-29",
        "Holiday tomorrow": "Holiday | 2026-12-24 | 2026-12-24",
        "Holiday all day friday": "Holiday | 2026-12-25 | 2026-12-25",
        "Holiday the day after tomorrow": "Holiday | 2026-12-25 | 2026-12-25",
        "Swim wednesday": "Swim | 2026-12-23 | 2026-12-23",
        "Swim next wednesday": "Swim | 2026-12-30 | 2026-12-30",
        "Swim sat 9am": "Swim | 2026-12-26 09:00 | 10:00",
        "Check-up in 2 weeks": "Check-up | 2027-01-06 | 2027-01-06",
        "Check-up two weeks from today at 9:15": "Check-up | 2027-01-06 09:15 | 10:15",
        "Taxes jan 5": "Taxes | 2027-01-05 | 2027-01-05",
        "Taxes on the 5th of January": "Taxes | 2027-01-05 | 2027-01-05",
        "Taxes Tuesday, January 5, 2027 at 4pm": "Taxes | 2027-01-05 16:00 | 17:00",
        "Taxes 5.1.2027": "Taxes | 2027-01-05 | 2027-01-05",
        "Taxes 2027-01-05 9:00": "Taxes | 2027-01-05 09:00 | 10:00",
        "Rent on the 1st": "Rent | 2027-01-01 | 2027-01-01",
        "Skiing jan 5-8": "Skiing | 2027-01-05 | 2027-01-08",
        "Skiing 5 to 8 jan": "Skiing | 2027-01-05 | 2027-01-08",
        "Skiing from dec 30 to 2 jan": "Skiing | 2026-12-30 | 2027-01-02",
        "Skiing 2027-01-05/2027-01-08": "Skiing | 2027-01-05 | 2027-01-08",
        "Skiing +3d/+5d": "Skiing | 2026-12-26 | 2026-12-28",
        "Fair mon-wed": "Fair | 2026-12-28 | 2026-12-30",
        "Away until sunday": "Away | 2026-12-23 | 2026-12-27",

        // Lengths
        "Call 2pm 30min": "Call | 2026-12-23 14:00 | 14:30",
        "Workshop tomorrow 9:00 for 2 hours": "Workshop | 2026-12-24 09:00 | 11:00",
        "Workshop for 90m at 14:00": "Workshop | 2026-12-23 14:00 | 15:30",
        "Workshop 2pm for an hour and a half": "Workshop | 2026-12-23 14:00 | 15:30",
        "Workshop 2pm for 1 hour 45 minutes": "Workshop | 2026-12-23 14:00 | 15:45",
        "Workshop 2pm for 2.5 hours": "Workshop | 2026-12-23 14:00 | 16:30",
        "Leave from monday for three days": "Leave | 2026-12-28 | 2026-12-30",
        "Leave feb 1 for 2 months": "Leave | 2027-02-01 | 2027-03-31",

        // Zones
        "Call 9:00 EST": "Call | 2026-12-23 15:00 | 16:00 | America/New_York",
        "Call 3pm New York time": "Call | 2026-12-23 21:00 | 22:00 | America/New_York",
        "Call 11:00 AM Pacific Time": "Call | 2026-12-23 20:00 | 21:00 | America/Los_Angeles",
        "Call tomorrow 9:00 America/New_York": "Call | 2026-12-24 15:00 | 16:00 | America/New_York",
        "Call 9-10am tomorrow in Asia/Tokyo": "Call | 2026-12-24 01:00 | 02:00 | Asia/Tokyo",
        "Call at 15:00 UTC": "Call | 2026-12-23 16:00 | 17:00 | UTC",

        // Repetitions
        "Gym mon wed fri 7am": "Gym | 2026-12-23 07:00 | 08:00 | FREQ=WEEKLY;BYDAY=MO,WE,FR",
        "Bins jan 4 biweekly": "Bins | 2027-01-04 | 2027-01-04 | FREQ=WEEKLY;INTERVAL=2",
        "Yoga every tuesday 7pm until march":
            "Yoga | 2026-12-29 19:00 | 20:00 | FREQ=WEEKLY;UNTIL=20270331T215959Z;BYDAY=TU",
        "Choir every monday 19:00": "Choir | 2026-12-28 19:00 | 20:00 | FREQ=WEEKLY;BYDAY=MO",
        "Choir mondays and thursdays at 7pm": "Choir | 2026-12-24 19:00 | 20:00 | FREQ=WEEKLY;BYDAY=MO,TH",
        "Gym mon,wed,fri 7am": "Gym | 2026-12-23 07:00 | 08:00 | FREQ=WEEKLY;BYDAY=MO,WE,FR",
        "Stand-up every weekday 9:30 for 15m": "Stand-up | 2026-12-23 09:30 | 09:45 | FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
        "Pills daily at 8:00, 10 times": "Pills | 2026-12-23 08:00 | 09:00 | FREQ=DAILY;COUNT=10",
        "Walk every evening at 6": "Walk | 2026-12-23 18:00 | 19:00 | FREQ=DAILY",
        "Bins every two weeks starting jan 4": "Bins | 2027-01-04 | 2027-01-04 | FREQ=WEEKLY;INTERVAL=2",
        "Rent every month on the 1st": "Rent | 2027-01-01 | 2027-01-01 | FREQ=MONTHLY;BYMONTHDAY=1",
        "Pub last friday of the month 8pm": "Pub | 2026-12-25 20:00 | 21:00 | FREQ=MONTHLY;BYDAY=-1FR",
        "Ann's birthday every year on 5 may": "Ann's birthday | 2027-05-05 | 2027-05-05 | FREQ=YEARLY",
        "Camp jul 1 to jul 5 yearly": "Camp | 2027-07-01 | 2027-07-05 | FREQ=YEARLY",
        "Class every monday until mar 1": "Class | 2026-12-28 | 2026-12-28 | FREQ=WEEKLY;UNTIL=20270301;BYDAY=MO",
        "Class every monday for 6 weeks": "Class | 2026-12-28 | 2026-12-28 | FREQ=WEEKLY;UNTIL=20270207;BYDAY=MO",
        "Class every day until jan 8 at 9:00": "Class | 2026-12-23 09:00 | 10:00 | FREQ=DAILY;UNTIL=20270108T225959Z",
        "Class every monday 18:00 for 2 hours until mar 1":
            "Class | 2026-12-28 18:00 | 20:00 | FREQ=WEEKLY;UNTIL=20270301T225959Z;BYDAY=MO",
        "On call every friday 18:00 to sunday 14:00":
            "On call | 2026-12-25 18:00 | 2026-12-27 14:00 | FREQ=WEEKLY;BYDAY=FR",

        // Words that only look like times
        "Room 101 tomorrow 9:00": "Room 101 | 2026-12-24 09:00 | 10:00",
        "Room 101 jan 5": "Room 101 | 2027-01-05 | 2027-01-05",
        "Room 12 on jan 5": "Room 12 | 2027-01-05 | 2027-01-05",
        "Call May tomorrow": "Call May | 2026-12-24 | 2026-12-24",
        "Call May 5 pm": "Call May | 2026-12-23 17:00 | 18:00",
        "Sun Tzu reading friday 18:00": "Sun Tzu reading | 2026-12-25 18:00 | 19:00",
        "18:00 Sun Tzu reading": "Sun Tzu reading | 2026-12-23 18:00 | 19:00",
        "Lie in the sun tomorrow": "Lie in the sun | 2026-12-24 | 2026-12-24",
        "1:1 with Sam 3pm": "1:1 with Sam | 2026-12-23 15:00 | 16:00",
        "Buy 2 tickets tomorrow": "Buy 2 tickets | 2026-12-24 | 2026-12-24",
        "Read pages 20-35 tomorrow": "Read pages 20-35 | 2026-12-24 | 2026-12-24",
        "Run 400m 3 times tomorrow": "Run 400m 3 times | 2026-12-24 | 2026-12-24",
        "Weekly review friday 16:00": "Weekly review | 2026-12-25 16:00 | 17:00",
        "Send the monthly report friday": "Send the monthly report | 2026-12-25 | 2026-12-25",
        "Midnight Mass tomorrow 23:00": "Midnight Mass | 2026-12-24 23:00 | 2026-12-25 00:00",
        "Dinner at 5 Main Street friday 7pm": "Dinner at 5 Main Street | 2026-12-25 19:00 | 20:00",
        "Flight from Oslo to Rome on friday": "Flight from Oslo to Rome | 2026-12-25 | 2026-12-25",
        "Table for 2 tomorrow 8pm": "Table for 2 | 2026-12-24 20:00 | 21:00",
        "Ship 2.1.0 tomorrow 11:00 design/review": "Ship 2.1.0 design/review | 2026-12-24 11:00 | 12:00",
        "Thank every volunteer tomorrow": "Thank every volunteer | 2026-12-24 | 2026-12-24",
        "Budget 2027 tomorrow": "Budget 2027 | 2026-12-24 | 2026-12-24",
        "\"Black Friday\" review jan 5": "Black Friday review | 2027-01-05 | 2027-01-05",
    ]

    /// Each sentence, and a part of what is said against it.
    private static let refusals: [String: String] = [
        "Room 101": "no day or time", "Call May": "no day or time", "Sun Tzu reading": "no day or time",
        "1:1 with Sam": "no day or time", "Buy 2 tickets": "no day or time", "": "no day or time",
        "tomorrow 9:00": "has no title",
        "Black Friday review jan 5": "\"Friday\" and \"jan 5\" could each be the day",
        "John 3:16 study 7pm": "could each be the time",
        "Call tomorrow at 7": "write 7am or 7pm",
        "Work 9 to 5 monday": "could be a time", "Call 5p tomorrow": "could be a time",
        "Review 2pm for a couple of hours": "is no length",
        "Review in a fortnight 3pm": "could be the day", "Review at the end of the month 3pm": "could be the day",
        "Call wendesday 5pm": "wednesday",
        "Taxes dec 20": "2027",
        "Club every 2nd tuesday": "of the month",
        "Demo 9-10 tomorrow": "\"9-10\" could be a time",
        "Review tomorrow 9.30": "\"9.30\" could be a time",
        "Review tomorrow 25:00": "no time of day",
        "Review tomorrow 9:00-25:00": "\"9:00-25:00\" is no time of day",
        "Review tomorrow 930pm": "no time of day",
        "Review tomorrow morning": "the time of day is missing",
        "Review tomorrow at half past 3pm": "write it like 9:30pm",
        "Review tomorrow for 2 hours": "no time to start",
        "Review 2-3pm for 2 hours": "said twice",
        "Review next week 3pm": "more than a day",
        "Review in march 3pm": "could be the day",
        "Review a week from friday": "give the date",
        "Party 12/25 8pm": "\"12/25\" could be the day",
        "Lunch sat with Sam 12:30": "\"sat\" could be the day",
        "Room 12 jan 5": "either number",
        "Room 12 jan 5 to friday": "either number",
        "Taxes feb 30": "February 2026 has 28 days",
        "Taxes friday jan 5": "\"friday jan 5\" contradicts itself: 5 January 2027 is a Tuesday",
        "Fair mon-wed 9:00-17:00": "one event or one each day",
        "Call 9:00 IST": "names several zones",
        "Call 9:00 America/Nowhere": "America/Nowhere",
        "Gym every day except sunday": "every mon-sat",
        "Gym every day except holidays": "every mon-sat",
        "Yoga every tuesday till easter": "give a date",
        "Yoga every tuesday in march": "give a date",
        "Yoga every tuesday starting june": "give a date",
        "Gym every 0 days for 3 days": "it must be at least 1",
        "Club every first monday": "first monday of the month",
    ]

    private let zone: Zone
    private let parser: DateParser
    private let editor: SeriesEditor

    init() throws {
        zone = try Fixtures.zone("Europe/Berlin")
        let now = zone.date(at: WallTime(Day(2026, 12, 23), hour: 10))
        parser = DateParser(now: now, zone: zone, locale: CalendarLocale(identifier: "de_DE"), zones: Fixtures.zones)
        editor = SeriesEditor(now: now, zone: zone)
    }

    @Test(arguments: meanings)
    func aSentenceMeans(text: String, meaning: String) throws {
        #expect(try read(text) == meaning)
    }

    @Test(arguments: refusals)
    func whatIsUnclearIsRefused(text: String, remedy: String) {
        let error = #expect(throws: EventError.self) { try read(text) }
        #expect(error?.description.contains(remedy) == true, "\(error?.description ?? "")")
    }

    @Test(arguments: [
        "Fair": "Fair | 2027-03-01 | 2027-03-03",
        "Fair 9:00-17:00": "Fair | 2027-03-01 09:00 | 2027-03-03 17:00",
        "Fair 9:00 for 2h": "Fair | 2027-03-01 09:00 | 11:00",
        "Fair daily 9:00": "Fair | 2027-03-01 09:00 | 10:00 | FREQ=DAILY;UNTIL=20270303T225959Z",
        "Fair tomorrow": "Fair | 2026-12-24 | 2026-12-24",
    ])
    func chosenDaysCountWhereNoneAreNamed(text: String, meaning: String) throws {
        #expect(try read(text, defaultDays: Day(2027, 3, 1)...Day(2027, 3, 3)) == meaning)
    }

    @Test func oneChosenDayGivesAnEventOfTheUsualLength() throws {
        let day = Day(2027, 3, 1)
        #expect(try read("Call 8am", defaultDays: day...day) == "Call | 2027-03-01 08:00 | 09:00")
    }

    @Test func aReminderIsAnAlarmAndNoPartOfTheTitle() throws {
        let entry = try QuickEntry(parsing: "Dentist friday 3pm remind me 1 hour before", with: parser)
        let event = try editor.makeEvent(entry.title, typed: entry.changes)

        #expect(event.summary == "Dentist")
        #expect(event.alarms.map(\.trigger) == [.afterStart(EventDuration(hours: -1))])
    }

    @Test func itSaysHowItWasRead() throws {
        let entry = try QuickEntry(parsing: "Choir every Monday, at 7 pm for 2 hours", with: parser)
        let expected = ["\"every Monday\" as the repetition", "\"at 7 pm\" as the time", "\"for 2 hours\" as how long"]
        #expect(entry.readings.map(\.description) == expected)
    }

    @Test(arguments: ["Call 9:00": "has passed today", "Call friday 3:30": "3:30pm", "Call +30m": "+30min"])
    func aLikelyMistakeGetsAWarning(text: String, remedy: String) throws {
        let entry = try QuickEntry(parsing: text, with: parser)
        #expect(editor.warnings(about: entry.changes, giving: nil).joined().contains(remedy))
    }

    @Test func noWordOfAJumbledSentenceIsLost() {
        let extremes = ["9999-12-31", "0001-01-01", "999999999999999999999", "9999999", "0", "-", "+9999999y", "1e9"]
        let words = Self.meanings.keys.sorted().flatMap { $0.split(separator: " ").map(String.init) } + extremes
        var random = SeededGenerator(seed: 1)

        for _ in 0..<1500 {
            let text = (0..<random.int(1...7)).map { _ in random.pick(words) }.joined(separator: " ")
            guard let entry = try? QuickEntry(parsing: text, with: parser) else { continue }
            _ = try? editor.makeEvent(entry.title, typed: entry.changes)

            let kept = entry.title + entry.readings.map(\.words).joined()
            #expect(kept.filter(\.isLetter).sorted() == text.filter(\.isLetter).sorted(), "\(text)")
        }
    }

    private func read(_ text: String, defaultDays: ClosedRange<Day>? = nil) throws -> String {
        let entry = try QuickEntry(parsing: text, with: parser, defaultDays: defaultDays)
        let event = try editor.makeEvent(entry.title, typed: entry.changes)
        let first = try #require(EventSeries(event, calendar: "home").nominalOccurrence(in: zone))

        var fields = [event.summary, "\(first.days.lowerBound)", "\(first.days.upperBound)"]
        if !event.isAllDay {
            let times = [first.start, first.end].map { zone.timestamp(for: $0).prefix(16).replacing("T", with: " ") }
            fields[1] = String(times[0])
            fields[2] = String(times[1].replacing("\(first.days.lowerBound) ", with: ""))
        }
        if let named = event.start.zone, named != zone {
            fields.append(named.identifier)
        }
        return (fields + event.rules.map(\.description)).joined(separator: " | ")
    }
}
