import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// The messages about a meeting, for a program that delivers them itself. `CalSync` has one that does.
///
/// The store remembers what it has handed out, so that each message outranks all earlier ones, and so that someone who
/// is taken off the list gets a cancellation. A dry run remembers nothing.
extension EventStore {
    /// A request or a cancellation as one message, for the attendees of the main event or of the named occurrence.
    public func invitation(_ message: MeetingMessage, _ options: ChangeOptions) throws -> Invitation {
        try write(message, options) { log, series in
            [try log.invitation(message, about: series, now: clock(), in: options.zone, zones: zones)]
        }[0]
    }

    /// A request or a cancellation for everyone: each sees only the occurrences that they are invited to.
    ///
    /// Someone who was invited and no longer is gets a cancellation, until you call ``noteDelivery(of:)`` for it.
    public func invitations(_ message: MeetingMessage, _ options: ChangeOptions) throws -> [Invitation] {
        try write(message, options) { log, series in
            try log.invitations(message, about: series, now: clock(), in: options.zone, zones: zones)
        }
    }

    /// Notes that a message has gone out.
    public func noteDelivery(of invitation: Invitation) throws {
        try change(.stamps) { transaction in
            guard var log = try transaction.invitationLog(uid: invitation.uid) else { return }
            log.noteDelivery(of: invitation)
            try transaction.save(log, uid: invitation.uid)
        }
    }

    /// The reply that gives the answer of the attendee with this address, with the organizer's times and texts.
    public func reply(to target: Change.Target, from address: String, comment: String? = nil, _ options: ChangeOptions)
        throws -> InvitationReply
    {
        let events = try change(.stamps, isDryRun: options.isDryRun) { transaction in
            let (held, series) = try transaction.series(identifiedBy: target.id, among: options.calendars)
            var log = try transaction.invitationLog(uid: series.uid) ?? InvitationLog()
            let events = try log.events(answering: target, of: series, in: options.zone)
            try transaction.save(log, uid: series.uid)
            return events.map(held.item.asOrganizerHasIt)
        }
        return try InvitationReply(for: events, from: address, comment: comment, now: clock(), zones: zones)
    }

    /// The series that a message is about.
    public func meeting(of message: MeetingMessage, _ options: ChangeOptions) throws -> EventSeries {
        let series = try dryRun(.edit) { try $0.meeting(of: message, among: options.calendars).series }
        guard let series else { throw EventError.noSuchEvent(message.target.id) }
        return series
    }

    private func write(
        _ message: MeetingMessage, _ options: ChangeOptions, make: (InvitationLog, EventSeries) throws -> [Invitation]
    ) throws -> [Invitation] {
        func write(in transaction: inout Transaction) throws -> (series: EventSeries, invitations: [Invitation]) {
            var (held, series) = try transaction.meeting(of: message, among: options.calendars)
            var log = try transaction.invitationLog(uid: series.uid) ?? InvitationLog(knownFrom: held.item.asReceived)

            // Replies are to the request's SEQUENCE, so the stored meeting needs it too.
            let raised = series.raisingSequences(to: log.minRequestSequence, at: transaction.now)
            if !message.isCancellation, raised != series {
                series = try transaction.save(raised, over: held, at: transaction.now)
            }

            let invitations = try make(log, series)
            for invitation in invitations {
                log.noteSending(of: invitation)
            }
            try transaction.save(log, uid: series.uid)
            return (series, invitations)
        }

        // Nothing is recorded for a message that cannot be made.
        guard let trial = try dryRun(.stamps, write) else { throw EventError.noSuchEvent(message.target.id) }
        guard !options.isDryRun else { return trial.invitations }

        if let address = message.sender, try !series(named: trial.series.id).isEmpty {
            try perform(.organize(trial.series.id, address: address), options)
        }
        return try change(.stamps, label: "numbering an invitation", write).invitations
    }
}

extension Transaction {
    fileprivate func meeting(of message: MeetingMessage, among calendars: Set<String>) throws
        -> (held: HeldItem, series: EventSeries)
    {
        do {
            return try series(identifiedBy: message.target.id, among: calendars)
        } catch let error as EventError where error.kind == .noSuchEvent && message.isCancellation {
            guard let held = try itemInTrash(message.target.id)?.held, let series = held.series else { throw error }
            return (held, series.owned(by: owner))
        }
    }

    fileprivate func invitationLog(uid: String) throws -> InvitationLog? {
        let json = try connection.row("SELECT log FROM invitation WHERE uid = ?", .text(uid)) { $0.text(0) }
        return json.flatMap { try? JSONDecoder().decode(InvitationLog.self, from: Data($0.utf8)) }
    }

    fileprivate func save(_ log: InvitationLog, uid: String) throws {
        guard !isDryRun else { return }
        let json = String(utf8: try JSONEncoder().encode(log))
        try connection.run("INSERT OR REPLACE INTO invitation (uid, log) VALUES (?, ?)", .text(uid), .text(json))
    }
}

extension Transaction {
    /// A series as it was, and those that take its place.
    typealias SeriesChange = (before: EventSeries?, after: [EventSeries])

    /// Who hears of these changes from a server that schedules, and who needs a message from the owner.
    ///
    /// - Parameter isTakingBack: Whether they are an undo or a redo.
    func warnings(aboutPeopleOf changes: [SeriesChange], isTakingBack: Bool) throws -> [Effect.Warning] {
        var notified: Set<String> = []
        var waiting: [Bool: [String]] = [:]
        var warnings: [Effect.Warning] = []

        for change in changes {
            let pairs = [(change.before, change.after.first)] + change.after.dropFirst().map { (nil, $0) }
            for (old, new) in pairs {
                guard let series = new ?? old else { continue }
                let meeting = MeetingChange(from: old, to: new, owner: owner, at: now)
                let recipients = meeting?.recipients ?? []

                // A new meeting gets its organizer when it is first sent.
                let isUnsent = meeting == nil && old == nil && !isTakingBack && !series.events[0].attendees.isEmpty
                if try snapshot.link(ofCalendar: series.calendar)?.schedulingAddress != nil {
                    notified.formUnion(recipients)
                } else if isUnsent || (meeting?.isOwnMeeting == true && !recipients.isEmpty) {
                    waiting[new == nil || new?.main?.status == .cancelled, default: []].append(series.id)
                } else if isTakingBack, old != nil, new != nil, !recipients.isEmpty {
                    warnings.append(.organizerNeedsReply(id: series.id))
                }
            }
        }

        warnings += [false, true].compactMap { isCancelled in
            waiting[isCancelled].map { .attendeesNeedMessage(ids: $0, isCancelled: isCancelled) }
        }
        return warnings + (notified.isEmpty ? [] : [.notifies(notified.sorted())])
    }
}
