import CalDates

/// Judges and makes the `VTIMEZONE`s of one export. It remembers its work, which a vdir needs again for each file.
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
