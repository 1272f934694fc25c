import CalDates
import CalEvents
import CalSupport
import Foundation

/// The evening before the clocks go forward in Berlin.
private let now = Date(timeIntervalSince1970: 1_711_830_000)
private let locales = ["en_US", "de_DE", "ja_JP", "C"].map { CalendarLocale(identifier: $0) }

func checkRule(_ text: String) {
    guard let rule = RecurrenceRule(text) else { return }

    let readBack = RecurrenceRule(rule.description)
    precondition(readBack?.description == rule.description, "the rule does not read back")
    precondition(!rule.phrase().isEmpty, "the rule has no phrase")

    let leapDay = WallTime(Day(2024, 2, 29), hour: 9)
    let instances = Array(rule.instances(from: leapDay).prefix(8))
    for (earlier, later) in zip(instances, instances.dropFirst()) {
        precondition(earlier < later, "instances are out of order")
    }
}

/// Tries the text wherever a person types a time. Its length picks the locale.
func checkTypedDates(_ text: String) throws {
    let berlin = try zones.zone(named: "Europe/Berlin")
    let parser = DateParser(now: now, zone: berlin, locale: locales[text.utf8.count % locales.count], zones: zones)

    if let day = try? parser.day(text) {
        precondition(Day(day.description) == day, "a day does not read back")
    }
    if let days = try? parser.span(text).days {
        precondition(days.clamped(to: Day.supported) == days, "a span leaves the supported years")
    }
    _ = try? parser.period(text)
    _ = try? parser.end(text)
    _ = try? EventDuration(parsing: text)
    _ = try? TypedRepetition(parsing: text)

    var toDo = ToDo("Call")
    try? ToDoChanges(parsing: text, with: parser).apply(to: &toDo, today: parser.today, in: berlin)

    let editor = SeriesEditor(now: now, zone: berlin) { "new" }
    let sentence = try? QuickEntry(parsing: text, with: parser).changes
    let start = try? TypedChanges(times: TypedTimes(parsingStart: text, with: parser))
    for changes in [sentence, start].compactMap(\.self) {
        guard let event = try? editor.makeEvent("Lunch", typed: changes) else { continue }
        precondition(Day.supported.contains(event.start.wallTime.day), "an event starts outside the supported years")
    }
}

/// Tries the text as a filter, on an event and a to-do that have it as their title.
func checkFilter(_ text: String) throws {
    guard let filter = try? EventFilter(parsing: text) else { return }

    var event = Event(text, start: .allDay(Day(2024, 3, 1)))
    event.categories = ["work", text]
    event.attendees = [Participant(address: "sam@example.org")]

    let twice = try EventFilter(parsing: text + "\n\n" + text)
    precondition(filter.matches(event) == twice.matches(event), "terms mean something else when they are repeated")
    precondition(filter.matches(toDo: ToDo(text)) == twice.matches(toDo: ToDo(text)), "so they do for a to-do")
}
