import CalEvents
import CalSupport
import Foundation

/// Decides which messages (RFC 5546) may change an item. Anyone who knows a `UID` can send one.
struct MessageScreening {
    /// The item, without what a stranger has said of it before its invitation came.
    private(set) var held: CalendarItem
    private(set) var admitted: [IncomingComponent] = []
    /// One for each component that was skipped.
    private(set) var warnings: [ICSWarning] = []

    private let batch: ImportBatch
    private let owner: OwnAddresses

    init(_ incoming: [IncomingComponent], for stored: CalendarItem, in batch: ImportBatch, owner: OwnAddresses)
        throws(ICSError)
    {
        self.batch = batch
        self.owner = owner
        held = stored
        guard incoming.contains(where: \.isMessage) else {
            admitted = incoming
            return
        }

        // The event is as it is known, or else as the first to state it has it.
        let known = stored.versions.filter(\.statesEvent)
        let arriving = incoming.map(\.version).filter(\.statesEvent)
        let isReplaced = batch.options.acceptsNewOrganizer && arriving.contains { $0.organizerKey != nil }
        let stated = known.isEmpty || isReplaced ? arriving : known
        let organizer = stated.lazy.compactMap(\.organizerKey).first

        if known.isEmpty || isReplaced, stored.received == nil, let organizer {
            let kept = stored.versions.filter { $0.organizerKey ?? organizer == organizer }
            held = kept.count == stored.versions.count ? stored : try CalendarItem(uid: stored.uid, applying: kept)
        }

        for component in incoming {
            if component.isMessage, !stated.isEmpty, let objection = objection(to: component, organizer: organizer) {
                let title = stated[0].lines["SUMMARY"]?.text ?? stored.uid
                warnings.append(
                    batch.warning(objection.kind, atPart: component.part, "\(title.quoted) \(objection.text)"))
            } else if let uninvited = peopleUninvited(by: component) {
                admitted += try removals(of: uninvited, by: component)
            } else {
                admitted.append(component)
            }
        }
    }

    private func objection(to message: IncomingComponent, organizer: String?) -> (kind: ICSWarning.Kind, text: String)?
    {
        if message.version.role == .reply {
            guard let organizer, !owner.keys.isEmpty, !owner.keys.contains(organizer) else { return nil }
            let sender = Reply(message.version)?.respondent ?? "someone"
            return (
                .misdirectedReply, "is organized by \(organizer) and not by you, so the answer of \(sender) was skipped"
            )
        }

        guard let sender = message.version.organizerKey, sender != organizer, !batch.options.acceptsNewOrganizer else {
            return nil
        }
        let known = organizer.map { "is organized by \($0)" } ?? "has no organizer"
        return (.otherOrganizer, "\(known), so this message in the name of \(sender) was skipped")
    }

    /// The attendees whom a cancellation names, if it only takes them off the list and the owner stays on it.
    private func peopleUninvited(by message: IncomingComponent) -> Set<String>? {
        guard message.version.role == .cancellation, !owner.keys.isEmpty else { return nil }

        // Some servers name those who stay, in the mail to the one who is removed.
        let named = Set(message.version.lines.attendeeLines.map(\.addressKey))
        let addressed = named.union(batch.recipientsOfMails[message.file] ?? [])
        return message.hadStatus || named.isEmpty || !addressed.isDisjoint(with: owner.keys) ? nil : named
    }

    /// The organizer's versions without these people, as if the organizer had sent those.
    private func removals(of people: Set<String>, by message: IncomingComponent) throws(ICSError) -> [IncomingComponent]
    {
        let versions = (held.received ?? held.versions) + admitted.map(\.version)
        let slots = Slots(versions)
        let concerned = versions.filter { version in
            version.role == .statement && version.revision < message.version.revision
                && (!message.version.hasRecurrenceID || slots[version] == slots[message.version])
        }

        return try concerned.map { version throws(ICSError) in
            var lines = version.lines
            lines.properties.removeAll { $0.name == "ATTENDEE" && people.contains($0.addressKey) }

            // A higher SEQUENCE would take the owner's answer back, although the time is the same.
            let stamp = max(
                message.version.event?.stamp ?? .distantPast,
                (version.event?.lastModified ?? version.event?.stamp ?? .distantPast) + 1)
            lines.set(ContentLine("LAST-MODIFIED", date: stamp))
            return IncomingComponent(
                version: try version.changed(to: lines, uid: held.uid), part: message.part, file: message.file,
                isMessage: true)
        }
    }
}

extension ComponentReading {
    fileprivate var statesEvent: Bool { role == .statement || role == .addition }

    fileprivate var organizerKey: String? { lines["ORGANIZER"]?.addressKey }
}
