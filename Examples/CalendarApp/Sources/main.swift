// Uses the model as a person would, and checks what it shows. It makes calendar.db in the current folder, which must
// not have one yet, and needs cal-tool on the PATH.
import CalKit
import Foundation

let berlin: Zone = try ZoneDatabase().zone(named: "Europe/Berlin")
let wednesday: Day = Day(2014, 9, 10)
let model: CalendarModel = CalendarModel(
    store: EventStore(at: URL(filePath: "calendar.db")), zone: berlin, locale: CalendarLocale(identifier: "en_GB"),
    now: { [berlin, wednesday] in berlin.date(at: WallTime(wednesday, hour: 8)) })
let screen: Screen = Screen(model: model)

print("Open an empty calendar")
try await screen.expect(\.day, "Nothing on 2014-09-10")

print("Add a weekly event")
model.beginAdding()
model.draft?.fields.title = "Swimming"
model.draft?.fields.calendar = "Home"
model.draft?.fields.rules = [RecurrenceRule(.weekly, count: 4)]
await model.saveDraft()
try await screen.expect(\.day, "09:00 Swimming [Home]")
try await screen.expect(\.month, "September 2014: 10 17 24")

print("Look at the next month, and choose a day in this one")
model.page(by: 1)
try await screen.expect(\.month, "October 2014: 1")
model.select(wednesday + 7)
try await screen.expect(\.month, "September 2014: 10 17 24")

print("Search, while cal-tool adds an event")
model.searchText = "dent"
try await calTool("add Dentist --start 2014-09-17T15:00 --calendar Home --tz Europe/Berlin --store calendar.db")
try await screen.expect(\.day, "09:00 Swimming [Home], 15:00 Dentist [Home]")
try await screen.expect(\.search, "2014-09-17 15:00 Dentist [Home]")

print("Swim later from now on, but forget to move the end")
if let swimming = model.table?.sections.first?.rows.first {
    model.beginEditing(swimming.occurrence)
}
model.draft?.fields.start += 2 * 3600
model.draft?.fields.calendar = "Sport"
await model.saveDraft(scope: .following)
try await screen.expect(\.alert, "the end is before the start; give a later end, or a length")

print("Correct that")
model.problem = nil
model.draft?.fields.end += 2 * 3600
await model.saveDraft(scope: .following)
try await screen.expect(\.day, "11:00 Swimming [Sport], 15:00 Dentist [Home]")

print("Take the day off")
await model.clearDay()
try await screen.expect(\.month, "September 2014: 10 24")
try await screen.expect(\.search, "No results")

print("Undo that, and redo it")
await model.undo()
try await screen.expect(\.day, "11:00 Swimming [Sport], 15:00 Dentist [Home]")
try await screen.expect(\.menu, "Undo editing \"Swimming\" | Redo clearing 2014-09-17")
await model.redo()
try await screen.expect(\.day, "Nothing on 2014-09-17")

model.close()
