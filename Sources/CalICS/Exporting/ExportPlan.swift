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
        fileprivate var usages: Set<ZoneUsage> = []
        fileprivate var firstYear: Int = Day.supported.upperBound.year

        mutating func add(_ item: ItemSummary) {
            calendars.insert(item.calendar)
            usages.insert(item.usage)
            if item.usage != ZoneUsage() { firstYear = min(firstYear, item.firstDay?.year ?? 1970) }
        }
    }

    static let closing: [UInt8] = Array("END:VCALENDAR\r\n".utf8)
    static let product: ContentLine = ContentLine("PRODID", value: "-//CalKit//CalKit//EN")

    /// From `BEGIN:VCALENDAR` to the end of the last `VTIMEZONE`.
    private(set) var opening: [UInt8] = []
    /// The `TZID` that each zone has in the export.
    private var names: [ZoneReference: String] = [:]
    /// The zones of floating times that the export's own `X-WR-TIMEZONE` does not give.
    private var pinned: Set<ZoneReference> = []

    init(
        _ needs: Needs, headers: [CalendarHeader], keepsUnusedZones: Bool, resolver: ZoneResolver, method: String? = nil
    ) {
        var properties = Self.sharedProperties(of: headers)
        let floating = Set(needs.usages.flatMap(\.floating))
        var defaultZone = properties.first { $0.name == "X-WR-TIMEZONE" }?.text.trimmed
        if floating.contains(.viewer), let name = defaultZone,
            resolver.ianaZone(named: name) != nil || WindowsZones.identifier(for: name) != nil
        {
            properties.removeAll { $0.name == "X-WR-TIMEZONE" }
            defaultZone = nil
        }
        pinned = floating.filter {
            $0 != .viewer && ($0.name != defaultZone || resolver.ianaZone(named: $0.name) == nil)
        }

        let kept = headers.reduce(into: [String: [UInt8]]()) { $0.merge($1.zones) { first, _ in first } }
        var definitions = keepsUnusedZones ? kept : [:]
        var taken: Set<String> = []
        for reference in Self.ordered(pinned.union(needs.usages.flatMap(\.named))) {
            let candidates = (1...).lazy.map { $0 == 1 ? reference.name : "\(reference.name) (\($0))" }
            let name = candidates.first { !taken.contains($0) } ?? reference.name
            taken.insert(name)
            names[reference] = name
            let fromFile = resolver.ianaZone(named: name) == nil ? nil : kept[name]
            definitions[name] = reference.zone.map {
                fromFile ?? Self.definition(of: $0, as: name, from: needs.firstYear)
            }
        }

        opening.appendFolded("BEGIN:", "VCALENDAR")
        let product = properties.contains { $0.name == "PRODID" } ? [] : [Self.product]
        let methodLine = method.map { [ContentLine("METHOD", value: $0)] } ?? []
        for line in [ContentLine("VERSION", value: "2.0")] + product + methodLine + properties {
            line.write(to: &opening)
        }
        opening += definitions.sorted { $0.key < $1.key }.flatMap(\.value)
    }

    /// The text for one `UID`. Of copies in several calendars, each event's winning version is written once.
    func text(of copies: [ListedItem]) throws -> [UInt8] {
        if copies.count == 1, !needsChanges(copies[0].summary.usage) { return copies[0].text }
        var item = try copies[0].load()
        for copy in copies.dropFirst() where copy.text != copies[0].text {
            let other = try copy.load()
            _ = item.merge(other.events.map { EventVersion($0) })
            _ = item.merge(other.others)
        }
        return item.sources.flatMap(text(of:))
    }

    func text(of source: SourceText) -> [UInt8] {
        guard needsChanges(source.usage) else { return source.bytes }
        let component = Component(text: source.bytes)
        let renamed = Dictionary(source.usage.named.filter { $0.zone != nil }.map { ($0.name, names[$0] ?? $0.name) }) {
            first, _ in first
        }
        let pin = source.usage.floating.first(where: pinned.contains).flatMap { names[$0] }
        return component.mappingProperties { line in
            if let written = line.zoneName, let name = renamed[written] {
                return name == written ? line : line.setting("TZID", to: .init("TZID", text: name))
            }
            guard let pin, line.takesZone(in: component) else { return line }
            return line.setting("TZID", to: .init("TZID", text: pin))
        }.text
    }

    private func needsChanges(_ usage: ZoneUsage) -> Bool {
        usage.floating.contains(where: pinned.contains) || usage.named.contains { names[$0] != $0.name }
    }

    /// The properties that all calendars have alike.
    private static func sharedProperties(of headers: [CalendarHeader]) -> [ContentLine] {
        let others = headers.dropFirst().map { Set($0.exportedProperties) }
        return (headers.first?.exportedProperties ?? []).filter { line in others.allSatisfy { $0.contains(line) } }
    }

    /// A fixed order, in which the names that no definition could give come first and so are never renamed.
    private static func ordered(_ references: Set<ZoneReference>) -> [ZoneReference] {
        func rank(_ reference: ZoneReference) -> (String, Int, String) {
            switch reference.zone?.source {
            case nil: (reference.name, 0, "")
            case .database: (reference.name, 1, "")
            case .definition(let text): (reference.name, 2, String(utf8: text))
            case .rules: (reference.name, 3, "\(reference.zone.map { "\($0.rules)" } ?? "")")
            }
        }
        return references.map { (reference: $0, rank: rank($0)) }.sorted { $0.rank < $1.rank }.map(\.reference)
    }

    private static func definition(of zone: Zone, as name: String, from year: Int) -> [UInt8] {
        guard case .definition(let text) = zone.source else {
            return Component(describing: zone, as: name, from: Day(year, 1, 1)).text
        }
        var definition = Component(text: text)
        if definition["TZID"]?.text != name { definition.set(ContentLine("TZID", text: name)) }
        return definition.text
    }
}

extension ContentLine {
    /// Whether the line has a time whose meaning came from `X-WR-TIMEZONE`.
    fileprivate func takesZone(in component: Component) -> Bool {
        guard Self.timeNames.contains(name), name != "RECURRENCE-ID" else { return false }
        let times = listedValues.compactMap { Libical.time($0.fields(separatedBy: "/")[0]) }
        // On an all-day series, DTSTART's TZID is what places an UNTIL in UTC.
        return times.contains {
            $0.zone == nil && (!$0.isAllDay || (name == "DTSTART" && component["RRULE"] ?? component["EXRULE"] != nil))
        }
    }
}
