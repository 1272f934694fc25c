// The examples of the manual on editing in an app, as one program. It writes editing.db into the current folder.

import CalKit
import Foundation

let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
let today = Day(2014, 9, 10)
let now = berlin.date(at: WallTime(today, hour: 8))
let store = EventStore(at: URL(filePath: "editing.db"))

// snippet.change
let options = ChangeOptions(zone: berlin)
let parser = DateParser(now: now, zone: berlin, locale: CalendarLocale(identifier: "en_GB"))
let entry = try QuickEntry(parsing: "Review every wednesday 15:00, 4 times", with: parser)
let added = try store.perform(.addEvent(entry.title, entry.changes, calendar: "Home"), options)

for occurrence in added.events.flatMap(\.appeared).suffix(1) {
    let times = try TypedTimes(parsingStart: "thursday", with: parser)
    let edit = TypedChanges(details: EventChanges(location: "Room 5"), times: times)
    let effect = try store.perform(.edit(Change.Target(occurrence, scope: .this), edit), options)
    for move in effect.events.flatMap(\.moved) { print(move.from.start, "→", move.to.start) }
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

// snippet.notifications
for reminder in try store.remindersToSchedule(64, after: now, in: berlin) {
    print(berlin.timestamp(for: reminder.date), reminder.summary)
}
// snippet.end
