// The examples of the manual on editing in an app, as one program. It writes editing.db into the current folder.

import CalKit
import Foundation

let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
let today = Day(2014, 9, 10)
let now = berlin.date(at: WallTime(today, hour: 8))
let store = EventStore(at: URL(filePath: "editing.db"))
let holidays = EventList([Event("Unity Day", start: .allDay(Day(2014, 10, 3)))], calendar: "Holidays")

// snippet.editor
let editor = SeriesEditor(now: now, zone: berlin)
let details = EventChanges(rules: [RecurrenceRule(.weekly)], alarms: [Alarm(before: EventDuration(minutes: 10))])
let review = try editor.makeEvent("Review", start: .zoned(WallTime(today, hour: 15), berlin), details)
let occurrence = try store.add(review, to: "Home").occurrence(on: today, in: berlin)

var changes = EventChanges(location: "Room 5")
changes.attendees = [Participant(address: "sam@example.org")]
changes.calendar = "Work"
changes.removals = [.status]
try store.update(exactID: occurrence.seriesID) { series in
    try editor.edit(series, at: occurrence, scope: .all, changes)
}
// snippet.end

// snippet.batch
try store.batch("planning the trip") { batch in
    try batch.add(Event("Flight", start: .allDay(today + 3)), to: "Trip")
    try batch.add(ToDo("Pack", due: .allDay(today + 2)), to: "Trip")
    try batch.setColor(CalendarColor("#1ab0b8"), ofCalendar: "Trip")
}
if let step = try store.nextUndo() { print("Undo \(step.label)") }
// snippet.end

// snippet.combined
let everything = CombinedSource([store, holidays])
print(try everything.agenda(for: Month(2014, 10).days, in: berlin).occurrences.map(\.summary))
// snippet.end

// snippet.notifications
for reminder in try store.remindersToSchedule(64, after: now, in: berlin) {
    print(berlin.timestamp(for: reminder.date), reminder.summary)
}
// snippet.end
