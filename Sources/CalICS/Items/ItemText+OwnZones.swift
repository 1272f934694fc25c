import CalDates
import CalEvents
import CalSupport

extension ItemText {
    /// Gives each `TZID` that was taken for an IANA name by ignoring its case the `VTIMEZONE` that its calendar kept.
    package mutating func restoreOwnZones(from header: CalendarHeader) {
        func restored(_ source: SourceText) -> SourceText {
            var usage = source.usage
            usage.named = usage.named.map { $0.defined(in: header) }
            usage.floating = usage.floating.map { $0.defined(in: header) }
            return SourceText(source.bytes, usage: usage)
        }

        shown = shown.map(restored)
        ledger = ledger.map { version in
            var version = version
            version.source = restored(version.source)
            return version
        }
    }
}

extension ZoneReference {
    fileprivate func defined(in header: CalendarHeader) -> ZoneReference {
        guard let zone, zone.source == .database, !name.trimmed.hasSuffix(zone.identifier),
            name.trimmed.asciiLowercased.hasSuffix(zone.identifier.asciiLowercased), let text = header.zones[name],
            let rules = ZoneRules(definition: Component(text: text))
        else { return self }
        return ZoneReference(name: name, zone: Zone(identifier: name, rules: rules, source: .definition(text)))
    }
}
