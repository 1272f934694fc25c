// The examples of the manual, as one program. Run it where there is a `samples` folder; it writes files beside that.

// snippet.dates
import CalKit
import Foundation

let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
let today = Day(2014, 9, 10)
let september = Month(containing: today)
let friday = try DateParser(today: today).day("friday")
let noon = berlin.date(at: WallTime(friday, hour: 12))
let locale = CalendarLocale(identifier: "en_GB")
print(berlin.timestamp(for: noon), locale.title(of: Month(containing: today, in: .hebrew)))
// snippet.end

// snippet.files
let file = try ICSFile(contentsOf: URL(filePath: "samples"))
for warning in file.report.warnings { print(warning) }
try file.write(to: URL(filePath: "work-only.ics"), options: ExportOptions(calendars: ["Work"]))
// snippet.end

// snippet.occurrences
let agenda = try file.agenda(for: september.days, in: berlin)
for occurrence in agenda.occurrences(on: today) {
    print(locale.clockTime(berlin.wallTime(at: occurrence.start)), occurrence.summary)
}
let rule = try RecurrenceRule(parsing: "FREQ=MONTHLY;BYDAY=-1FR")
print(rule.phrase(), rule.instances(from: WallTime(Day(2014, 9, 26))).prefix(3).map(\.day))
// snippet.end

// snippet.day
let rows = DayDataSource(agenda, day: today)
for section in rows.sections { print(section.title, section.rows.map(\.summary)) }
print(try DayMarks(file, days: september.days, in: berlin)[today].count)
// snippet.end

// snippet.pickers
var picker = DateWheels(.date, date: noon, zone: berlin, locale: locale)
if let wheel = picker.columns.firstIndex(of: .month) {
    let change = picker.step(wheel: wheel, forward: true)
    print(picker.wallTime.day, change.moves.count)
}
print(try DigitWheels(.minutesSeconds, value: 95).text)
// snippet.end

// snippet.store
let store = EventStore(at: URL(filePath: "calendar.db"))
print(try store.importEvents(from: ICSInput.load(["samples"])).added)

var run = Event("Run", start: .zoned(WallTime(today, hour: 7), berlin), end: .duration(EventDuration(minutes: 40)))
run.rules = [RecurrenceRule(.daily, count: 10)]
let saved = try store.add(run, to: "Home")

let target = Change.Target(saved.id, on: friday, scope: .following)
try store.perform(.edit(target, TypedChanges(details: EventChanges(location: "Park"))), ChangeOptions(zone: berlin))
print(try store.undo())
// snippet.end

// snippet.questions
let week = locale.week(containing: today)
let hours = DailyHours("09:00-17:00")
print(try file.freeIntervals(on: week, in: berlin, atLeast: EventDuration(hours: 2), within: hours).count)
for conflict in try file.conflicts(on: week, in: berlin) { print(conflict.first.summary, conflict.second.summary) }
for reminder in try file.reminders(on: week, in: berlin) { print(berlin.timestamp(for: reminder.date)) }
print(try file.search(SearchQuery("zurich"), at: noon, in: berlin).map(\.summary))
// snippet.end
