import CalDates
import CalSupport
import Foundation

/// Reads the files that servers and vdirs keep: a calendar with one `UID`.
///
/// An import makes the best of a faulty file. This refuses one that it cannot read whole, since what is missing would
/// pass for a deletion.
package struct ItemFileReader: Sendable {
    private let resolver: ZoneResolver
    private let now: Date

    /// `now` is the `DTSTAMP` for a component that has none.
    package init(zones: ZoneDatabase, now: Date) {
        resolver = ZoneResolver(database: zones)
        self.now = now
    }

    package func item(in text: [UInt8]) throws(ICSError) -> CalendarItem {
        let outline = try Outline(ICSInput(text))
        guard outline.cutOffLine == nil, outline.skippedCount == 0 else {
            throw ICSError(.incomplete, line: outline.cutOffLine, "it is cut off")
        }
        guard let uid = outline.blocks.first?.uid else { throw ICSError(.notACalendar, "it holds no event") }
        guard outline.blocks.allSatisfy({ $0.uid.utf8.elementsEqual(uid.utf8) }) else {
            throw ICSError(.notACalendar, "it holds more than one UID")
        }

        let incoming = try incomingComponents(in: outline)
        let components = try CalendarItem(uid: uid).receiving(incoming).item.components
        let item = CalendarItem(uid: uid, components: components)
        guard item.componentCount > 0 else { throw ICSError(.notACalendar, "it holds no event") }
        guard item.usage.named.count <= ICSLimits.zonesPerSeries else {
            throw ICSError(.limitExceeded, "it names more than \(ICSLimits.zonesPerSeries) zones")
        }
        return item
    }

    private func incomingComponents(in outline: Outline) throws(ICSError) -> [IncomingComponent] {
        let file = ImportFile(outline, at: 0)
        let sources = outline.calendars.map { ImportSource($0, in: file, resolver: resolver, now: now) }

        var incoming: [IncomingComponent] = []
        var byteCount = 0
        var lineCount = 0
        for (index, block) in outline.blocks.enumerated() {
            byteCount += block.range.count
            lineCount += block.lineCount
            try block.checkSize(bytes: byteCount, lines: lineCount, file: outline.file.name)

            var log = WarningLog(file: outline.file.name)
            let reader = sources[block.calendarIndex].reader
            let component = outline.file.component(block, log: &log)
            guard let version = reader.read(component, uid: block.uid, log: &log) else {
                throw ICSError(.incomplete, line: block.number, log.warnings.last?.message ?? "an event has no start")
            }
            incoming.append(IncomingComponent(version: version, part: index, file: 0, isMessage: false))
        }
        return incoming
    }
}

/// Writes an item as a server wants it (RFC 4791, section 4.1): one `UID` with all its zones, and no `METHOD`.
package struct ItemFileWriter {
    private let definitions: ZoneDefinitions

    package init(zones: ZoneDatabase) {
        definitions = ZoneDefinitions(zones: zones)
    }

    /// The item's file. It keeps the calendar's own lines and the zones of `earlier`, the file that it replaces.
    package func file(of item: CalendarItem, replacing earlier: [UInt8]?) -> [UInt8] {
        var header = CalendarHeader(name: "")
        if let earlier, let outline = try? Outline(ICSInput(earlier)) {
            header.absorb(outline.calendars)
        }

        let sources = item.sources
        let days = item.others.isEmpty ? item.series(id: "", calendar: "")?.span : nil
        let summary = ItemSummary(id: "", calendar: "", days: days, usage: item.usage)
        var needs = ExportPlan.Needs()
        needs.add(summary, text: sources.flatMap(\.bytes))

        let plan = ExportPlan(forUpload: needs, keeping: header, definitions: definitions)
        return plan.opening + sources.flatMap(plan.text(of:)) + ExportPlan.closing
    }
}
