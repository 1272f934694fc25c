import CalDates
import CalEvents
import CalSupport

/// Fits components from many files into one `VCALENDAR` without changing what any of their times mean.
///
/// Two files may define one `TZID` differently, or put their floating times in different zones. One definition is
/// then renamed, or the floating times gain a `TZID`.
struct ExportPlan {
    /// What the exported items have between them.
    struct Needs: Hashable {
        private(set) var calendars: Set<String> = []
        private(set) var usages: Set<ZoneUsage> = []
        /// The first year in which a zone is used.
        private(set) var firstYear: Int = Day.supported.upperBound.year

        mutating func add(_ item: ItemSummary) {
            calendars.insert(item.calendar)
            usages.insert(item.usage)
            if item.usage != ZoneUsage() {
                firstYear = min(firstYear, item.firstDay?.year ?? 1970)
            }
        }
    }

    static let closing: [UInt8] = Array("END:VCALENDAR\r\n".utf8)

    private static let product: ContentLine = ContentLine("PRODID", value: "-//CalKit//CalKit//EN")

    /// From `BEGIN:VCALENDAR` to the end of the last `VTIMEZONE`.
    let opening: [UInt8]
    private let zones: ExportZones

    init(
        _ needs: Needs, headers: [CalendarHeader], keepsUnusedZones: Bool, resolver: ZoneResolver, method: String? = nil
    ) {
        var properties = Self.sharedProperties(of: headers)
        let defaultZone = properties.first { $0.name == "X-WR-TIMEZONE" }?.text.trimmed
        zones = ExportZones(
            needs, defaultZone: defaultZone, headers: headers, keepsUnused: keepsUnusedZones, resolver: resolver)
        if zones.dropsDefaultZone {
            properties.removeAll { $0.name == "X-WR-TIMEZONE" }
        }

        var lines = [ContentLine("VERSION", value: "2.0")]
        if !properties.contains(where: { $0.name == "PRODID" }) {
            lines.append(Self.product)
        }
        if let method {
            lines.append(ContentLine("METHOD", value: method))
        }

        var text = Array("BEGIN:VCALENDAR\r\n".utf8)
        for line in lines + properties {
            line.write(to: &text)
        }
        opening = text + zones.text
    }

    /// The text for one `UID`. Of copies in several calendars, each component's winning version is written once.
    func text(of copies: [ListedItem]) throws -> [UInt8] {
        let first = copies[0]
        if copies.count == 1, !zones.changesLines(of: first.summary.usage) {
            return first.text
        }

        var item = try first.load()
        for copy in copies.dropFirst() where copy.text != first.text {
            item = try item.receiving(copy.load().components, newStamps: .taken).item
        }
        return item.sources.flatMap(text(of:))
    }

    func text(of source: SourceText) -> [UInt8] {
        zones.text(of: source)
    }

    /// The properties that all calendars have alike.
    private static func sharedProperties(of headers: [CalendarHeader]) -> [ContentLine] {
        guard let first = headers.first else { return [] }
        let others = headers.dropFirst().map { Set($0.exportedProperties) }
        return first.exportedProperties.filter { line in others.allSatisfy { $0.contains(line) } }
    }
}
