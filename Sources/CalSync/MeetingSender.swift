import CalEvents
import CalICS
import CalStore
import CalSupport

/// Delivers messages about meetings, each once: by a sync if the calendar's server schedules, and else by mail.
///
/// ```swift
/// let sender = MeetingSender(synchronizer) { mail in try await smtp.send(mail.text) }
/// let report = try await sender.send(.request(Change.Target(id)), ChangeOptions(zone: berlin))
/// ```
public struct MeetingSender: Sendable {
    /// What became of a message.
    public struct Report: Hashable, Sendable {
        /// The meeting, as it was before.
        public let meeting: EventSeries
        /// The addresses that it went to, sorted. There are none if a server had told everyone already.
        public internal(set) var recipients: [String] = []
        /// The addresses of those who were no longer invited, and have had a cancellation by mail.
        public internal(set) var uninvited: [String] = []
        /// The people whom the server could not reach, or who have no plain mail address.
        public internal(set) var unreached: [Participant] = []
        /// The sync that delivered it, unless it went by mail.
        public internal(set) var sync: SyncReport?
        /// What was deleted, since a server cancels only what its organizer deletes.
        public internal(set) var deletion: Effect?
    }

    private let synchronizer: Synchronizer
    private let mail: @Sendable (InvitationMail) async throws -> Void

    private var store: EventStore { synchronizer.store }

    /// A sender for the synchronizer's store. `mail` hands one mail over, or throws.
    public init(_ synchronizer: Synchronizer, mail: @escaping @Sendable (InvitationMail) async throws -> Void) {
        self.synchronizer = synchronizer
        self.mail = mail
    }

    /// Delivers a message, or in a dry run says where it would go.
    ///
    /// - Throws: `EventError` if there is no such message, or it would go out in someone else's name; and what `mail`
    ///   or a sync throws. Send it again then: a second copy does no harm.
    @discardableResult
    public func send(_ message: MeetingMessage, _ options: ChangeOptions) async throws -> Report {
        let meeting = try store.meeting(of: message, options)
        try requireStanding(for: message, about: meeting)

        guard let remote = try store.schedulingRemote(ofCalendar: meeting.calendar) else {
            return try await sendMail(message, about: meeting, options)
        }
        return try await sync(message, about: meeting, with: remote, options)
    }

    private func requireStanding(for message: MeetingMessage, about meeting: EventSeries) throws(EventError) {
        if case .reply = message {
            guard meeting.organizer == nil else { return }
            throw EventError(.notInvited, "\(meeting.summary.quoted) names no organizer to send an answer to")
        }
        guard let organizer = meeting.organizer, meeting.isInvitation,
            !OwnAddresses(message.sender.map { [$0] } ?? []).contains(organizer)
        else { return }
        throw EventError(
            .notInvited, "\(meeting.summary.quoted) is organized by \(organizer.email), so only they can send it")
    }

    private func sendMail(_ message: MeetingMessage, about meeting: EventSeries, _ options: ChangeOptions) async throws
        -> Report
    {
        var report = Report(meeting: meeting)
        if case .reply(let target, let address, let comment) = message {
            let reply = try store.reply(to: target, from: address, comment: comment, options)
            let letter = try InvitationMail(reply, in: options.zone)
            if !options.isDryRun {
                try await mail(letter)
            }
            report.recipients = meeting.organizer.map { [$0.addressKey] } ?? []
            return report
        }

        let invitations = try store.invitations(message, options)
        let letters = invitations.map { invitation in Result { try InvitationMail(invitation, in: options.zone) } }
        if letters.allSatisfy({ (try? $0.get()) == nil }) {
            _ = try letters[0].get()
        }

        for (invitation, result) in zip(invitations, letters) {
            let letter = try? result.get()
            let unreached = letter?.unreachable ?? invitation.recipients
            if !options.isDryRun {
                if let letter {
                    try await mail(letter)
                }
                try store.noteDelivery(of: invitation)
            }

            let reached = invitation.recipients.filter { !unreached.contains($0) }.map(\.addressKey)
            if invitation.isCancellation == message.isCancellation {
                report.recipients += reached
            } else {
                report.uninvited += reached
            }
            report.unreached += unreached
        }
        report.recipients = Set(report.recipients).sorted()
        return report
    }

    private func sync(
        _ message: MeetingMessage, about meeting: EventSeries, with remote: String, _ options: ChangeOptions
    )
        async throws -> Report
    {
        var report = Report(meeting: meeting)
        var syncOptions = SyncOptions(isDryRun: options.isDryRun)
        let people = meeting.isInvitation ? meeting.events.compactMap(\.organizer) : meeting.events.flatMap(\.attendees)

        if message.isCancellation {
            report.deletion = try deleteIfShown(message.target, of: meeting, options)
        } else {
            syncOptions.announced = meeting
            if case .request(_, let address?) = message {
                try store.perform(.organize(meeting.id, address: address), options)
            }
        }

        let result = try await synchronizer.sync([remote], options: syncOptions)
        report.sync = result
        report.recipients = result.notified.filter(Set(people.map(\.addressKey)).contains)
        if options.isDryRun, case .notifies(let addresses) = report.deletion?.warnings.last {
            report.recipients = addresses
        }

        var seen: Set<String> = []
        let events = try store.series(named: meeting.id).flatMap(\.events)
        let now = meeting.isInvitation ? events.compactMap(\.organizer) : events.flatMap(\.attendees)
        report.unreached = now.filter { $0.isUnreached && seen.insert($0.addressKey).inserted }
        report.recipients.removeAll(where: seen.contains)
        return report
    }

    private func deleteIfShown(_ target: Change.Target, of meeting: EventSeries, _ options: ChangeOptions) throws
        -> Effect?
    {
        guard try !store.series(named: meeting.id).isEmpty else { return nil }
        guard try InvitationLog.occurrence(for: .cancellation(target), of: meeting, in: options.zone) != nil else {
            return try store.perform(.delete(Change.Target(meeting.id, scope: .all)), options)
        }

        let shown = try? target.occurrence(of: meeting, in: options.zone)
        return try shown.map { try store.perform(.delete(Change.Target($0, scope: .this)), options) }
    }
}

extension EventStore {
    /// The name of a calendar's remote, if its server tells the people of a meeting by itself (RFC 6638).
    public func schedulingRemote(ofCalendar name: String) throws -> String? {
        try readSyncState { state -> String? in
            guard let calendar = state.calendar(named: name),
                try state.remotes.link(ofCalendar: calendar)?.schedulingAddress != nil
            else { return nil }
            return try state.remotes.nameOfRemote(ofCalendar: calendar)
        } ?? nil
    }

    /// The names of the remotes whose servers schedule.
    public func schedulingRemotes() throws -> [String] {
        try remoteRecords().filter { (try? RemoteSettings(of: $0))?.scheduling != nil }.map(\.name)
    }
}
