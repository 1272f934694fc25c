// The manual's examples of a timeline, a drag and a filter. It makes timeline.db from the samples.

import CalKit
import Foundation

let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
let locale = CalendarLocale(identifier: "en_GB")
let today = Day(2014, 9, 10)
let (pressed, pointer) = (CGPoint(x: 260, y: 160), CGPoint(x: 480, y: 400))
let store = EventStore(at: URL(filePath: "timeline.db"))
try store.importEvents(from: ICSInput.load(["samples"]))

// snippet.timeline
let agenda = try store.agenda(for: locale.week(containing: today), in: berlin)
let bounds = CGRect(x: 0, y: 0, width: 900, height: 600)
var timeline = Timeline(agenda.spans, days: agenda.days, in: berlin, frame: bounds, secondZone: .utc)
timeline.scroll(toHour: 8)
for event in timeline.eventFrames { print(agenda.occurrences[event.index].title, event.frame) }
for line in timeline.hourLines { print(locale.clockTime(line.time), line.y) }
// snippet.end

// snippet.drag
if var drag = EventDrag(from: pressed, on: timeline) {
    drag.move(to: pointer, on: timeline)
    print(drag.preview(on: timeline).map(\.frame))

    if let span = drag.result, let index = drag.index {
        let occurrence = agenda.occurrences[index]
        let changes = TypedChanges(details: EventChanges(span: span, of: occurrence, in: berlin))
        try store.perform(.edit(Change.Target(occurrence, scope: .this), changes), ChangeOptions(zone: berlin))
    }
}
// snippet.end

// snippet.filter
let work = try EventFilter(parsing: "with:sam -is:repeating")
print(try store.filtered(by: work).agenda(for: today.month.days, in: berlin).occurrences.map(\.title))
// snippet.end
