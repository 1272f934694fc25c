import CalDates
import CalEvents
import CalSupport
import Foundation

/// Fits components from many files into one `VCALENDAR` without changing what any of their times mean.
///
/// Two files may define one `TZID` differently, or put their floating times in different zones. One definition is
/// then renamed, or the floating times gain a `TZID`.
struct ExportPlan {
    /// The calendars of the exported items, and which zones they use on which days.
    struct Needs {
        /// Where a generated `VTIMEZONE` starts for an item that has no days.
        private static let usualFirstDay = Day(1970, 1, 1)

        private(set) var calendars: Set<String> = []
        /// In order of their first use. Zones with the same rules are equal, and the first one's text is exported.
        private(set) var usages: [ZoneUsage] = []
        /// The first year in which a zone is used.
        var firstYear: Int { firstDay.year }

        private var firstDay = Day.supported.upperBound
        private var spansByUsage: [ZoneUsage: [ClosedRange<Day>]] = [:]

        /// The stretches of days on which a zone is used.
        func spans(of reference: ZoneReference) -> [ClosedRange<Day>] {
            let users = spansByUsage.filter { $0.key.named.contains(reference) || $0.key.floating.contains(reference) }
            return users.flatMap(\.value)
        }

        mutating func add(_ item: ItemSummary) {
            calendars.insert(item.calendar)
            add(item.usage, on: item.days)
        }

        /// The same, but it looks in the text for the days of an item, such as a to-do, whose summary has none.
        mutating func add(_ item: ItemSummary, text: [UInt8]) {
            add(item)
            if item.hasUndatedZones {
                add(item.usage, on: Component.writtenDays(in: text))
            }
        }

        mutating func add(_ usage: ZoneUsage, on days: ClosedRange<Day>?) {
            guard !usage.isEmpty else { return }

            firstDay = min(firstDay, days?.lowerBound ?? Self.usualFirstDay)
            if spansByUsage[usage] == nil {
                usages.append(usage)
                spansByUsage[usage] = []
            }
            if let days {
                spansByUsage[usage]?.append(days)
            }
        }
    }

    static let closing = Array("END:VCALENDAR\r\n".utf8)

    private static let product = ContentLine("PRODID", value: "-//CalKit//CalKit//EN")

    /// From `BEGIN:VCALENDAR` to the end of the last `VTIMEZONE`.
    let opening: [UInt8]
    private let zones: ExportZones

    /// `properties` are those of the `VCALENDAR`. `headers` give the `VTIMEZONE`s that were imported.
    init(
        _ needs: Needs, properties: [ContentLine], headers: [CalendarHeader], keepsUnusedZones: Bool,
        definitions: ZoneDefinitions
    ) {
        var properties = properties
        let defaultZone = properties.first { $0.name == "X-WR-TIMEZONE" }?.text.trimmed
        zones = ExportZones(
            needs, defaultZone: defaultZone, headers: headers, keepsUnused: keepsUnusedZones, source: definitions)
        if zones.dropsDefaultZone {
            properties.removeAll { $0.name == "X-WR-TIMEZONE" }
        }

        var lines = [ContentLine("VERSION", value: "2.0")]
        if !properties.contains(where: { $0.name == "PRODID" }) {
            lines.append(Self.product)
        }

        var text = Array("BEGIN:VCALENDAR\r\n".utf8)
        for line in lines + properties {
            line.write(to: &text)
        }
        opening = text + zones.text
    }

    /// The plan for one file on a server, which keeps what another program has written around the item.
    ///
    /// A default zone is not added, since phones pass over it. The times that have one gain a `TZID`.
    init(forUpload needs: Needs, keeping header: CalendarHeader, definitions: ZoneDefinitions) {
        self.init(
            needs, properties: header.properties, headers: [header], keepsUnusedZones: true, definitions: definitions)
    }

    /// The text for one `UID`. Of copies in several calendars, each component's winning version is written once.
    func text(of copies: [ListedItem], in listing: any ItemListing) throws -> [UInt8] {
        let first = copies[0]
        if copies.count == 1, try !zones.changesAnyLines || !zones.changesLines(of: listing.summary(of: first).usage) {
            return first.text
        }

        var item = try listing.whole(first)
        for copy in copies.dropFirst() where copy.text != first.text {
            item = try item.withNewest(of: listing.whole(copy))
        }
        return item.sources.flatMap(text(of:))
    }

    func text(of source: SourceText) -> [UInt8] {
        zones.text(of: source)
    }
}

/// A few components as one `VCALENDAR`, with the zones that they use.
struct CalendarText {
    private let method: String?
    private var sources: [SourceText] = []
    private var needs = ExportPlan.Needs()

    init(method: String?) {
        self.method = method
    }

    mutating func add(_ source: SourceText, on days: ClosedRange<Day>) {
        sources.append(source)
        needs.add(source.usage, on: days)
    }

    func text(zones: ZoneDatabase) -> String {
        let properties = method.map { [ContentLine("METHOD", value: $0)] } ?? []
        let plan = ExportPlan(
            needs, properties: properties, headers: [], keepsUnusedZones: false,
            definitions: ZoneDefinitions(zones: zones))
        return String(utf8: plan.opening + sources.flatMap(plan.text(of:)) + ExportPlan.closing)
    }
}

extension Component {
    /// The days that the times in an item's text fall on.
    fileprivate static func writtenDays(in text: [UInt8]) -> ClosedRange<Day>? {
        let calendar = Component(text: Array("BEGIN:VCALENDAR\r\n".utf8) + text + ExportPlan.closing)

        var days: [Day] = []
        var isOpenEnded = false
        calendar.forEachProperty { line in
            if ContentLine.timeNames.contains(line.name) {
                let times = line.listedValues.flatMap { $0.components(separatedBy: "/") }
                days += times.compactMap { EventTime(written: $0)?.wallTime.day }
            } else if line.name == "RRULE" || line.name == "DURATION" {
                isOpenEnded = true
            }
        }
        guard let first = days.min(), let last = days.max() else { return nil }

        // A day on some clock reaches into its neighbours in UTC.
        return (first - 1)...(isOpenEnded ? max(last, Day.supported.upperBound) : last + 1)
    }
}
