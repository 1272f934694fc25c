import CalDates
import CalEvents

/// Applies cancellations, replies and additions (RFC 5546) to the lines of the components that they are about.
struct Messages {
    let uid: String
    /// For each slot at most one of each role, but a reply of each attendee, in the order of reading.
    let versions: [ComponentReading]

    /// The components that the versions amount to, in the order of an export.
    func settled() throws(ICSError) -> [ComponentReading] {
        let slots = Slots(versions)
        let versionsBySlot = Dictionary(grouping: versions) { slots[$0] }
        let knowsSeries = versions.contains { $0.role == .statement && !$0.hasRecurrenceID }

        var standIns = StandIns(uid: uid, slots: slots)
        var components: [ComponentReading] = []
        for (_, rivals) in versionsBySlot.sorted(by: { $0.key < $1.key }) {
            let replies = rivals.compactMap(Reply.init).sorted { $0.respondent ?? "" < $1.respondent ?? "" }

            var settled: ComponentReading?
            if let statement = Self.newestStatement(among: rivals) {
                settled = try settle(statement, among: rivals, replies: replies)
            } else if let cancellation = rivals.first(where: { $0.role == .cancellation }) {
                settled = cancellation
            } else if !knowsSeries || !rivals[0].hasRecurrenceID {
                settled = try component(knownOnlyBy: replies)
            } else if let id = rivals[0].event?.recurrenceID {
                settled = try answering(standIns.override(ofInstanceAt: id.time), with: replies)
            }

            guard var settled else { continue }
            if knowsSeries, settled.isMainEvent {
                settled = try addingInstances(to: settled)
            }
            standIns.add(settled)
            components.append(settled)
        }
        return components
    }

    /// An addition says what its instance is, just as an override does.
    private static func newestStatement(among rivals: [ComponentReading]) -> Int? {
        let statements = rivals.indices.filter { rivals[$0].role == .statement || rivals[$0].role == .addition }
        return statements.reversed().max { rivals[$0].revision < rivals[$1].revision }
    }

    /// Gives a series an `RDATE` for each instance that was added since its main event was sent.
    private func addingInstances(to main: ComponentReading) throws(ICSError) -> ComponentReading {
        guard let event = main.event else { return main }
        let additions = versions.filter { $0.role == .addition && $0.revision.sequence >= event.sequence }
        let newTimes = additions.compactMap(\.event?.recurrenceID?.time).filter { time in
            event.withoutExclusions.override(ofInstanceAt: time, viewer: .utc) == nil
        }
        guard !newTimes.isEmpty else { return main }

        let starts = newTimes.map { event.start.conforming($0, viewer: .utc) }.sorted { $0.wallTime < $1.wallTime }
        var lines = main.lines
        lines.properties += starts.map { ContentLine("RDATE", time: $0) }
        let scope = ZoneScope(main.source.usage, adding: starts.compactMap(\.zone))
        return try main.changed(to: lines, uid: uid, scope: scope)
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
                lines.cancel(by: message.lines, isUndated: message.source.isUndated)
            }
        }

        guard lines != original else { return stated }
        return try stated.changed(to: lines, uid: uid)
    }

    /// An occurrence gets an override of its own only if an answer for it makes a difference.
    private func answering(_ standIn: ComponentReading?, with replies: [Reply]) throws(ICSError) -> ComponentReading? {
        guard let standIn else { return nil }

        let original = standIn.lines
        var lines = original
        lines.apply(replies, revision: standIn.revision)

        guard lines != original else { return nil }
        return try standIn.changed(to: lines, uid: uid)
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
        return try newest.changed(to: lines, uid: uid)
    }
}

extension Component {
    /// Marks the component as cancelled, and as of the message's revision.
    fileprivate mutating func cancel(by message: Component, isUndated: Bool) {
        set(ContentLine(status: .cancelled))
        if let sequence = message["SEQUENCE"] {
            set(sequence)
        }

        if !isUndated, let stamp = message["DTSTAMP"] {
            set(stamp)
            if self["LAST-MODIFIED"] != nil, let date = stamp.date {
                set(ContentLine("LAST-MODIFIED", date: date))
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
