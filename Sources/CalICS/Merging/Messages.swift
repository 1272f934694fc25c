import CalDates
import CalEvents

/// Applies cancellations and replies (RFC 5546) to the lines of the components that they are about.
struct Messages {
    let uid: String
    /// At most one statement, one cancellation and one reply of each attendee for a slot, in the order of reading.
    let versions: [ComponentReading]

    /// The components that the versions amount to, in the order of an export.
    func settled() throws(ICSError) -> [ComponentReading] {
        let slots = Slots(versions)
        let versionsBySlot = Dictionary(grouping: versions) { slots[$0] }
        let knowsSeries = versions.contains { $0.role == .statement && $0.isMainEvent }

        var standIns = StandIns(uid: uid, slots: slots)
        var components: [ComponentReading] = []
        for (_, rivals) in versionsBySlot.sorted(by: { $0.key < $1.key }) {
            let replies = rivals.compactMap(Reply.init).sorted { $0.respondent ?? "" < $1.respondent ?? "" }

            let settled: ComponentReading?
            if let statement = rivals.firstIndex(where: { $0.role == .statement }) {
                settled = try settle(statement, among: rivals, replies: replies)
            } else if let cancellation = rivals.first(where: { $0.role == .cancellation }) {
                settled = cancellation
            } else if knowsSeries, let id = rivals.first?.event?.recurrenceID {
                settled = try answering(standIns.override(ofInstanceAt: id.time), with: replies)
            } else {
                settled = try component(knownOnlyBy: replies)
            }

            guard let settled else { continue }
            standIns.add(settled)
            components.append(settled)
        }
        return components
    }

    private func settle(_ statement: Int, among rivals: [ComponentReading], replies: [Reply]) throws(ICSError)
        -> ComponentReading
    {
        let stated = rivals[statement]
        guard rivals.count > 1 else { return stated }

        let original = stated.lines
        var lines = original
        lines.apply(replies, revision: stated.revision)

        if let cancellation = rivals.firstIndex(where: { $0.role == .cancellation }) {
            let message = rivals[cancellation]
            let winsTie = message.revision == stated.revision && cancellation > statement
            if message.revision > stated.revision || winsTie {
                lines.cancel(by: message.lines)
            }
        }

        guard lines != original else { return stated }
        return try ComponentReading(merged: lines, uid: uid, scope: ZoneScope(stated.source.usage))
    }

    /// An occurrence gets an override of its own only if an answer for it makes a difference.
    private func answering(_ standIn: ComponentReading?, with replies: [Reply]) throws(ICSError) -> ComponentReading? {
        guard let standIn else { return nil }

        let original = standIn.lines
        var lines = original
        lines.apply(replies, revision: standIn.revision)

        guard lines != original else { return nil }
        return try ComponentReading(merged: lines, uid: uid, scope: ZoneScope(standIn.source.usage))
    }

    /// The newest reply stands for a component that is not known otherwise, with all who answered.
    private func component(knownOnlyBy replies: [Reply]) throws(ICSError) -> ComponentReading? {
        let placed = replies.map(\.version).filter(\.hasOwnStart)
        guard let newest = placed.max(by: { $0.revision < $1.revision }) else { return nil }

        var lines = newest.lines
        let listed = Set(lines.attendeeLines.map(\.addressKey))
        let unlisted = replies.compactMap(\.answer).filter { !listed.contains($0.addressKey) }
        guard !unlisted.isEmpty else { return newest }

        lines.properties += unlisted
        return try ComponentReading(merged: lines, uid: uid, scope: ZoneScope(newest.source.usage))
    }
}

extension Component {
    /// Marks the component as cancelled, and as of the message's revision.
    fileprivate mutating func cancel(by message: Component) {
        set(ContentLine("STATUS", value: "CANCELLED"))
        if let sequence = message["SEQUENCE"] {
            set(sequence)
        }

        if let stamp = message["DTSTAMP"] {
            set(stamp)
            if self["LAST-MODIFIED"] != nil {
                set(ContentLine("LAST-MODIFIED", value: stamp.value))
            }
        }
        if let lastModified = message["LAST-MODIFIED"] {
            set(lastModified)
        }

        if let id = self["RECURRENCE-ID"], let cancelledID = message["RECURRENCE-ID"] {
            set(id.copying("RANGE", from: cancelledID))
        }
    }
}
