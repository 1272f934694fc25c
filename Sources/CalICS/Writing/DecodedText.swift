import CalDates
import CalEvents
import CalSupport

// Decoding takes the text of an event or a zone on trust, since only this module can read it. The writers check it.

extension Event {
    /// The event with a decoded source text read as an import would read it.
    ///
    /// - Throws: If that text is anything but one event, or gives the name of one zone to another.
    func withCheckedSource() throws(ICSError) -> Event {
        let claimed = source
        guard claimed.isUnchecked else { return self }

        let component = Component(text: claimed.bytes)
        let uids = Set(component.properties.filter { $0.name == "UID" }.map(\.text))
        guard component.isOnly("VEVENT", in: claimed.bytes), uids.count == 1 else {
            throw unfitSource("is not exactly one event")
        }
        guard claimed.usage.named.count <= ICSLimits.zonesPerSeries else { throw unfitSource("names too many zones") }

        var usage = ZoneUsage()
        usage.named = try claimed.usage.named.map(checked)
        usage.floating = try claimed.usage.floating.prefix(1).map(checked)

        var ignored = WarningLog()
        let reader = ComponentReader(scope: ZoneScope(usage))
        guard let read = reader.read(component, uid: uid, log: &ignored)?.source else {
            throw unfitSource("has no start")
        }

        var event = self
        event.source = SourceText(read.bytes, usage: read.usage, isUndated: claimed.isUndated)
        return event
    }

    /// Every reader takes an IANA name for that zone, whatever the reference says.
    private func checked(_ reference: ZoneReference) throws(ICSError) -> ZoneReference {
        if reference.name != reference.zone?.identifier, reference != .viewer {
            let meant = ZoneResolver(database: ZoneDatabase()).ianaZone(named: reference.name)
            guard meant == nil || meant?.identifier == reference.zone?.identifier else {
                throw unfitSource("gives the name \(reference.name.quoted) to another zone")
            }
        }
        return ZoneReference(name: reference.name, zone: reference.zone?.withCheckedDefinition)
    }

    private func unfitSource(_ fault: String) -> ICSError {
        ICSError(
            .unwritableEvent,
            "\(summary.quoted) cannot be written: its decoded source \(fault); decode it without \"source\"")
    }
}

extension Zone {
    /// The zone with its decoded definition, if that defines this very zone. Otherwise it has only its rules.
    var withCheckedDefinition: Zone {
        guard let text = claimedDefinition else { return self }

        let component = Component(text: text)
        let definesThisZone =
            component.isOnly("VTIMEZONE", in: text) && component["TZID"]?.text.trimmed == identifier.trimmed
            && ZoneRules(definition: component, named: identifier) == rules
        return Zone(identifier: identifier, rules: rules, source: definesThisZone ? .definition(text) : .rules)
    }
}

extension Component {
    /// The components that a reader may take for top-level ones, even if they are nested.
    private static let outerNames: Set = ["VCALENDAR", "VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE"]

    /// Whether it is of that kind, and `text` holds nothing before it, after it or hidden in it.
    fileprivate func isOnly(_ kind: String, in text: [UInt8]) -> Bool {
        name == kind && self.text == text && !holdsOuterComponent
    }

    private var holdsOuterComponent: Bool {
        children.contains { Self.outerNames.contains($0.name) || $0.holdsOuterComponent }
    }
}
