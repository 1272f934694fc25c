import CalDates
import CalEvents
import CalSupport

/// A whole calendar in one file, taken apart into a file for each `UID`.
package struct Feed: Sendable {
    /// What it calls its calendar.
    package let name: String?
    package let color: CalendarColor?

    private let batch: ImportBatch

    /// Refuses what is no calendar, or is cut off. `origin` is what an error calls it.
    package init(_ text: [UInt8], origin: String, zones: ZoneDatabase) throws(ICSError) {
        var mirroring = ImportOptions()
        mirroring.calendar = origin
        mirroring.replaces = true
        let batch = try ImportBatch([ICSInput(text, name: origin)], options: mirroring, zones: zones, now: nil)

        let calendars = batch.sources.map(\.vCalendar)
        var header = CalendarHeader(name: origin)
        header.absorb(calendars)

        self.batch = batch
        name = calendars.lazy.compactMap(\.calendarName).first
        color = header.color
    }

    /// For each `UID`, a code that changes when its item does, but not with its `DTSTAMP`s or the order of its lines.
    package func versions() -> [(uid: String, code: String)] {
        let codes = batch.uidRanges.indices.concurrentMap { code(of: batch.uidRanges[$0]) }
        return zip(batch.uidRanges, codes).map { (batch.uid(of: $0), $1) }
    }

    /// The components of one `UID`, with the zones and the calendar's lines that they depend on.
    package func file(uid: String) -> [UInt8]? {
        let parts = batch.parts.indices(ofUID: uid)
        guard !parts.isEmpty else { return nil }

        return parts.flatMap { part in
            let source = batch.source(ofPart: part)
            var component = component(part)
            if component.isCalendarEntry, component["UID"]?.text != uid {
                component.set(ContentLine("UID", text: uid))
            }

            var zoneNames = Set([source.vCalendar.text("X-WR-TIMEZONE")])
            component.forEachProperty { zoneNames.insert($0.zoneName) }

            var calendar = Component(name: "VCALENDAR")
            calendar.properties = source.vCalendar.properties.filter { ["METHOD", "X-WR-TIMEZONE"].contains($0.name) }
            calendar.children = zoneNames.compactMap { $0.flatMap(source.definition) }.map(Component.init(text:))
            calendar.children.append(component)
            return calendar.text
        }
    }

    private func code(of group: Range<Int>) -> String {
        let parts = group.map { part in
            var hash = batch.source(ofPart: part).context
            hash.add(component(part).sortedText)
            return hash.value
        }

        var hash = StableHash()
        for part in parts.sorted() {
            hash.add(part)
        }
        return hash.code(length: 12)
    }

    private func component(_ part: Int) -> Component {
        batch.source(ofPart: part).text.component(batch.parts[part])
    }
}
