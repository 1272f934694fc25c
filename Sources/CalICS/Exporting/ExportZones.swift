import CalDates
import CalEvents
import CalSupport

/// The zones of an export: the `TZID` that each has there, and its `VTIMEZONE`.
struct ExportZones {
    /// Whether the calendars' `X-WR-TIMEZONE` has to go, because some floating times are on the viewer's clock.
    let dropsDefaultZone: Bool

    /// Whether any item needs other `TZID`s than it has.
    private(set) var changesAnyLines = false

    /// The zones of floating times that the export's own `X-WR-TIMEZONE` does not give.
    private let pinned: Set<ZoneReference>
    private var names: [ZoneReference: String] = [:]
    /// The text of each `VTIMEZONE`, by its `TZID`.
    private var definitions: [String: [UInt8]] = [:]

    init(
        _ needs: ExportPlan.Needs, defaultZone: String?, headers: [CalendarHeader], keepsUnused: Bool,
        source: ZoneDefinitions
    ) {
        let resolver = source.resolver
        let floating = Set(needs.usages.flatMap(\.floating))
        let isDefaultZoneKnown = defaultZone.flatMap { resolver.zone(named: $0, definition: nil) } != nil
        dropsDefaultZone = isDefaultZoneKnown && floating.contains(.viewer)

        let keptDefaultZone = dropsDefaultZone ? nil : defaultZone
        pinned = floating.filter { reference in
            let isGivenByDefault = reference.name == keptDefaultZone && resolver.ianaZone(named: reference.name) != nil
            return reference != .viewer && !isGivenByDefault
        }

        var imported: [String: [UInt8]] = [:]
        for header in headers {
            imported.merge(header.zones) { first, _ in first }
        }
        if keepsUnused {
            definitions = imported
        }

        var taken: Set<String> = []
        for reference in Self.ordered(pinned.union(needs.usages.flatMap(\.named))) {
            let name = reference.name.numbered { !taken.contains($0) }
            taken.insert(name)
            names[reference] = name

            guard let zone = reference.zone else {
                definitions[name] = nil
                continue
            }

            // CalKit reads an IANA name by the tz database. Other programs go by the definition, which may be outdated.
            if let text = imported[name], resolver.ianaZone(named: name) != nil,
                source.isRight(text, for: zone, on: needs.spans(of: reference))
            {
                definitions[name] = text
            } else {
                definitions[name] = source.definition(of: zone, as: name, from: needs.firstYear)
            }
        }
        changesAnyLines = needs.usages.contains(where: changesLines)
    }

    /// All `VTIMEZONE`s, in order.
    var text: [UInt8] { definitions.sorted { $0.key < $1.key }.flatMap(\.value) }

    func changesLines(of usage: ZoneUsage) -> Bool {
        usage.floating.contains(where: pinned.contains) || usage.named.contains { names[$0] != $0.name }
    }

    /// A component with the `TZID`s that it needs in the export.
    func text(of source: SourceText) -> [UInt8] {
        guard changesLines(of: source.usage) else { return source.bytes }

        var exportedNames: [String: String] = [:]
        for reference in source.usage.named.reversed() where reference.zone != nil {
            exportedNames[reference.name] = names[reference] ?? reference.name
        }
        let floatingName = source.usage.floating.first(where: pinned.contains).flatMap { names[$0] }

        let component = Component(text: source.bytes)
        let changed = component.mappingProperties { line in
            if let written = line.zoneName, let name = exportedNames[written] {
                return name == written ? line : line.setting("TZID", to: ContentLine.Parameter("TZID", text: name))
            }
            guard let floatingName, line.takesDefaultZone(in: component) else { return line }
            return line.setting("TZID", to: ContentLine.Parameter("TZID", text: floatingName))
        }
        return changed.text
    }

    /// A fixed order, in which the names that no definition could give come first and so are never renamed.
    private static func ordered(_ references: Set<ZoneReference>) -> [ZoneReference] {
        func rank(_ reference: ZoneReference) -> (name: String, kind: Int, details: String) {
            guard let zone = reference.zone else { return (reference.name, 0, "") }
            switch zone.source {
            case .database: return (reference.name, 1, "")
            case .definition(let text): return (reference.name, 2, String(utf8: text))
            case .rules: return (reference.name, 3, "\(zone.rules)")
            }
        }

        let ranked = references.map { (reference: $0, rank: rank($0)) }
        return ranked.sorted { $0.rank < $1.rank }.map(\.reference)
    }
}

extension String {
    /// This name if it is free, or else the first free one of "name (2)", "name (3)" and so on.
    package func numbered(untilFree isFree: (String) -> Bool) -> String {
        var candidate = self
        var number = 1
        while !isFree(candidate) {
            number += 1
            candidate = "\(self) (\(number))"
        }
        return candidate
    }
}

extension ContentLine {
    /// Whether the line has a time whose meaning came from `X-WR-TIMEZONE`.
    fileprivate func takesDefaultZone(in component: Component) -> Bool {
        guard Self.timeNames.contains(name), name != "RECURRENCE-ID" else { return false }

        // On an all-day series, DTSTART's TZID is what places an UNTIL in UTC.
        let startsRule = name == "DTSTART" && (component["RRULE"] != nil || component["EXRULE"] != nil)
        let times = listedValues.compactMap { EventTime(written: String($0.prefix { $0 != "/" })) }
        return times.contains { $0.zone == nil && (!$0.isAllDay || startsRule) }
    }
}

/// Checks and generates the `VTIMEZONE`s of one export. It caches them, since a vdir needs them for each file.
final class ZoneDefinitions {
    private struct Imported: Hashable {
        let text: [UInt8]
        let zone: Zone
    }

    private struct Request: Hashable {
        let zone: Zone
        let name: String
        let year: Int
    }

    let resolver: ZoneResolver
    /// `nil` for a definition that cannot be read.
    private var comparisons: [Imported: ZoneComparison?] = [:]
    private var generated: [Request: [UInt8]] = [:]

    init(zones: ZoneDatabase) {
        resolver = ZoneResolver(database: zones)
    }

    /// Whether an imported definition gives the zone's offsets on all these days.
    func isRight(_ text: [UInt8], for zone: Zone, on spans: [ClosedRange<Day>]) -> Bool {
        guard let comparison = comparison(of: Imported(text: text, zone: zone)) else { return false }
        return spans.allSatisfy(comparison.agrees)
    }

    /// The definition that the zone was read from, or else one that is made from its rules.
    func definition(of zone: Zone, as name: String, from year: Int) -> [UInt8] {
        guard case .definition(let text) = zone.source else {
            return generatedDefinition(Request(zone: zone, name: name, year: year))
        }

        var definition = Component(text: text)
        if definition["TZID"]?.text != name {
            definition.set(ContentLine("TZID", text: name))
        }
        return definition.text
    }

    private func comparison(of imported: Imported) -> ZoneComparison? {
        if let known = comparisons[imported] {
            return known
        }

        let rules = ZoneRules(definition: Component(text: imported.text))
        let comparison = rules.map { ZoneComparison($0, with: imported.zone) }
        comparisons[imported] = .some(comparison)
        return comparison
    }

    private func generatedDefinition(_ request: Request) -> [UInt8] {
        if let known = generated[request] {
            return known
        }

        let text = Component(describing: request.zone, as: request.name, from: Day(request.year, 1, 1)).text
        generated[request] = text
        return text
    }
}

/// When the rules of an imported `VTIMEZONE` give other offsets than the zone that its name stands for.
private struct ZoneComparison {
    /// A definition's rules are not worked out further. The years just before it are a sample of all later ones.
    private static let horizon = Day(2400, 1, 1)
    private static let lastSampleStart = Day(horizon.year - ZoneRules.yearsThatShowATail, 1, 1)

    /// In order, and not overlapping.
    private var differences: [Range<Instant>] = []

    init(_ rules: ZoneRules, with zone: Zone) {
        let defined = Zone(identifier: zone.identifier, rules: rules, source: .rules)
        let all = Self.instants(from: Day.supported.lowerBound, to: Self.horizon)
        let changes = (Self.changes(in: rules) + Self.changes(in: zone.rules)).filter(all.contains)

        let bounds = [all.lowerBound] + changes.sorted() + [all.upperBound]
        for (start, end) in zip(bounds, bounds.dropFirst())
        where start < end && defined.offset(at: start) != zone.offset(at: start) {
            differences.append(start..<end)
        }
    }

    func agrees(on days: ClosedRange<Day>) -> Bool {
        var first = days.lowerBound
        if days.upperBound >= Self.horizon {
            first = min(first, Self.lastSampleStart)
        }

        let instants = Self.instants(from: first, to: days.upperBound + 1)
        let next = differences.partitionPoint { $0.upperBound > instants.lowerBound }
        return next == differences.endIndex || !differences[next].overlaps(instants)
    }

    private static func instants(from first: Day, to end: Day) -> Range<Instant> {
        Instant(WallTime(first), offset: 0)..<Instant(WallTime(end), offset: 0)
    }

    private static func changes(in rules: ZoneRules) -> [Instant] {
        var instants = rules.transitions.map(\.instant)
        let firstYear = instants.last?.wallTime(offset: 0).day.year ?? 1
        for index in rules.tail.indices {
            for year in stride(from: max(1, firstYear), through: horizon.year, by: 1) {
                instants.append(rules.instant(ofTailChange: index, in: year))
            }
        }
        return instants
    }
}
