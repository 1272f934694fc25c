import CalDates
import CalEvents
import CalSupport

/// The zones of an export: the `TZID` that each has there, and its `VTIMEZONE`.
struct ExportZones {
    /// Whether the calendars' `X-WR-TIMEZONE` has to go, because some floating times are on the viewer's clock.
    let dropsDefaultZone: Bool

    /// Whether any item needs other `TZID`s than it has.
    private(set) var changesAnyLines: Bool = false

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

            // We read an IANA name by the tz database, but others by its definition, which may be out of date.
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
                guard name != written else { return line }
                return line.setting("TZID", to: .init("TZID", text: name))
            }
            guard let floatingName, line.takesDefaultZone(in: component) else { return line }
            return line.setting("TZID", to: .init("TZID", text: floatingName))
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
        let times = listedValues.compactMap { Libical.time($0.fields(separatedBy: "/")[0]) }
        return times.contains { $0.zone == nil && (!$0.isAllDay || startsRule) }
    }
}
