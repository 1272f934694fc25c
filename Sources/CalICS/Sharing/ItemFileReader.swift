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
        guard let uid = outline.entries.first?.uid else { throw ICSError(.notACalendar, "it holds no event") }
        guard outline.entries.allSatisfy({ $0.uid.hasSameBytes(as: uid) }) else {
            throw ICSError(.notACalendar, "it holds more than one UID")
        }

        let arrivals = try arrivals(in: outline)
        let components = try CalendarItem(uid: uid).receiving(arrivals).item.components
        let item = CalendarItem(uid: uid, components: components)
        guard item.componentCount > 0 else { throw ICSError(.notACalendar, "it holds no event") }
        guard item.usage.named.count <= ICSLimits.zonesPerSeries else {
            throw ICSError(.limitExceeded, "it names more than \(ICSLimits.zonesPerSeries) zones")
        }
        return item
    }

    private func arrivals(in outline: Outline) throws(ICSError) -> [IncomingComponent] {
        let file = ImportFile(outline.input, at: 0, outline: outline)
        let sources = outline.envelopes.map { ImportSource($0, in: file, resolver: resolver, now: now) }

        var arrivals: [IncomingComponent] = []
        var byteCount = 0
        var lineCount = 0
        for (index, entry) in outline.entries.enumerated() {
            byteCount += entry.range.count
            lineCount += entry.lineCount
            try entry.checkSize(bytes: byteCount, lines: lineCount, file: outline.input.name)

            var log = WarningLog(file: outline.input.name)
            let reader = sources[entry.envelope].reader
            guard let version = try reader.read(entry, in: outline.input, log: &log) else {
                throw ICSError(.incomplete, line: entry.number, log.warnings.last?.message ?? "an event has no start")
            }
            arrivals.append(IncomingComponent(version: version, part: index, file: 0, isMessage: false))
        }
        return arrivals
    }
}
