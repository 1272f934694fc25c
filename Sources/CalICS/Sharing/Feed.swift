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

        let envelopes = batch.sources.map(\.envelope)
        var header = CalendarHeader(name: origin)
        header.absorb(envelopes)

        self.batch = batch
        name = envelopes.lazy.compactMap(\.calendarName).first
        color = header.color
    }

    /// For each `UID`, a code that changes when its item does, but not with its `DTSTAMP`s or the order of its lines.
    package func versions() throws(ICSError) -> [(uid: String, code: String)] {
        let codes = batch.groups.indices.concurrentMap { index in
            Result { () throws(ICSError) in try code(of: batch.groups[index]) }
        }
        return try codes.indices.map { index throws(ICSError) in
            (batch.uid(of: batch.groups[index]), try codes[index].get())
        }
    }

    /// The components of one `UID`, with the zones and the calendar's lines that they depend on.
    package func file(uid: String) throws -> [UInt8]? {
        let parts = batch.parts.indices(ofUID: uid)
        guard !parts.isEmpty else { return nil }

        return try parts.flatMap { part in
            let source = batch.source(ofPart: part)
            var component = try component(part)
            if component.isCalendarEntry, component["UID"]?.text != uid {
                component.set(ContentLine("UID", text: uid))
            }

            var zoneNames = Set([source.envelope.text("X-WR-TIMEZONE")])
            component.forEachProperty { zoneNames.insert($0.zoneName) }

            var calendar = Component(name: "VCALENDAR")
            calendar.properties = source.envelope.properties.filter { ["METHOD", "X-WR-TIMEZONE"].contains($0.name) }
            calendar.children = zoneNames.compactMap { $0.flatMap(source.definition) }.map(Component.init(text:))
            calendar.children.append(component)
            return calendar.text
        }
    }

    private func code(of group: Range<Int>) throws(ICSError) -> String {
        let parts = try group.map { part throws(ICSError) in
            var hash = batch.source(ofPart: part).context
            hash.add(try component(part).sortedText)
            return hash.value
        }

        var hash = StableHash()
        for part in parts.sorted() {
            hash.add(part)
        }
        return hash.code(length: 12)
    }

    private func component(_ part: Int) throws(ICSError) -> Component {
        try batch.source(ofPart: part).input.component(batch.parts[part])
    }
}
