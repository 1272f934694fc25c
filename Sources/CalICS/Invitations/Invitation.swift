import CalDates
import CalEvents
import CalSupport
import Foundation

/// The message (RFC 5546) by which an organizer invites people to an event, tells them of a change, or calls it off.
///
/// ```swift
/// let invitation = try Invitation(to: series, from: "ann@example.org", now: Date(), in: berlin)
/// print(try InvitationMail(invitation, in: berlin).text)
/// ```
public struct Invitation: Hashable, Sendable {
    /// What names the event in a cancellation, and helps a person to recognise it.
    private static let namesInCancellation: Set = [
        "UID", "RECURRENCE-ID", "DTSTART", "DTEND", "DURATION", "RRULE", "SUMMARY", "LOCATION", "ORGANIZER", "ATTENDEE",
        "SEQUENCE", "STATUS",
    ]
    /// The parameters that belong to a server's stored copy (RFC 6638).
    private static let privateParameters = [
        "SCHEDULE-AGENT", "SCHEDULE-FORCE-SEND", "SCHEDULE-STATUS", ContentLine.commentParameter,
    ]

    /// The message as iCalendar text. It carries its zones, and no alarms.
    public let text: String
    let cover: CoverLetter
    /// The events in it.
    let events: [Event]

    /// The `UID` of its meeting.
    public var uid: String { cover.event.uid }
    /// Whether it calls something off.
    public var isCancellation: Bool { cover.method == .cancel }
    /// Who it is from.
    public var organizer: Participant { cover.sender }
    /// Who it is for: the attendees of the main event or the one occurrence, but for the organizer.
    public var recipients: [Participant] { cover.recipients }

    /// The `METHOD:REQUEST` for a series as it is now.
    ///
    /// - Parameters:
    ///   - series: The series.
    ///   - occurrence: The one occurrence that it is about, or `nil` for all.
    ///   - address: The organizer's address, for an event that names none.
    ///   - now: When it is sent.
    ///   - zone: The organizer's zone.
    ///   - zones: Where zones are looked up.
    /// - Throws: `EventError` if the event has no organizer or no attendees, or is cancelled; and ``ICSError``.
    public init(
        to series: EventSeries, at occurrence: Occurrence? = nil, from address: String? = nil, now: Date, in zone: Zone,
        zones: ZoneDatabase = ZoneDatabase()
    ) throws {
        let events = try Self.requested(of: series, at: occurrence, in: zone)
        try self.init(.request, events, of: series, from: address, now: now, zones: zones)
    }

    /// The `METHOD:CANCEL` for a series or one occurrence, which outranks every request for it so far.
    ///
    /// The parameters are those of ``init(to:at:from:now:in:zones:)``. The series need not be marked as cancelled.
    public init(
        cancelling series: EventSeries, at occurrence: Occurrence? = nil, from address: String? = nil, now: Date,
        in zone: Zone, zones: ZoneDatabase = ZoneDatabase()
    ) throws {
        let events = Self.cancelled(of: series, at: occurrence, in: zone)
        try self.init(.cancel, events, of: series, from: address, now: now, zones: zones)
    }

    /// - Parameter recipients: Who it is for, if not all attendees of the first event.
    init(
        _ method: CoverLetter.Method, _ events: [Event], of series: EventSeries, from address: String?,
        to recipients: [Participant]? = nil, now: Date, zones: ZoneDatabase
    ) throws {
        let named = (events + series.events).lazy.compactMap(\.organizer).first
        guard let organizer = named ?? address.map({ Participant(address: $0) }) else {
            throw EventError(.invalidEdit, "\(series.summary.quoted) has no organizer; give your address")
        }

        var seen: Set = [organizer.addressKey]
        let guests = (recipients ?? events.first?.attendees ?? []).filter { seen.insert($0.addressKey).inserted }
        guard let first = events.first, !guests.isEmpty else {
            throw EventError(.notInvited, "nobody is invited to \(series.summary.quoted); give it an attendee first")
        }

        // A guest keeps the latest version, so a clock that is behind must not make this one seem older than an edit.
        let stamp = series.events.compactMap { $0.lastModified ?? $0.stamp }.reduce(now, max)
        let days = series.span
        var message = CalendarText(method: method.rawValue)
        for var event in events {
            event.organizer = event.organizer ?? organizer
            if event.recurrenceID == nil, !series.overrides.isEmpty {
                // What it leaves out depends on the overrides.
                event.lastModified = series.latestChange
            }
            message.add(try Self.source(of: event, for: method, stamp: stamp), on: days)
        }

        text = message.text(zones: zones)
        self.events = events
        cover = CoverLetter(method: method, event: first, sender: organizer, recipients: guests, date: now)
    }

    static func requested(of series: EventSeries, at occurrence: Occurrence?, in zone: Zone) throws(EventError)
        -> [Event]
    {
        if let occurrence {
            return [series.event(for: occurrence, viewer: zone)]
        }

        let isCancelled = series.main?.status == .cancelled || series.events.allSatisfy { $0.status == .cancelled }
        guard !isCancelled else {
            throw EventError(.invalidEdit, "\(series.summary.quoted) is cancelled; send a cancellation, or confirm it")
        }

        // A request can hold no event that is cancelled or has no attendees, so the series goes without those.
        let isSent = { (event: Event) in event.status != .cancelled && !event.attendees.isEmpty }
        guard var main = series.main else { return series.overrides.filter(isSent) }
        main.excludedDates += series.overrides.filter { !isSent($0) }.compactMap(\.recurrenceID?.time)
        return [main] + series.overrides.filter(isSent)
    }

    static func cancelled(of series: EventSeries, at occurrence: Occurrence?, in zone: Zone) -> [Event] {
        var events = series.overrides.filter { !$0.attendees.isEmpty }
        if let occurrence {
            events = [series.event(for: occurrence, viewer: zone)]
        } else if let main = series.main {
            events = [main]
        }

        let highest = series.events.map(\.sequence).max() ?? 0
        for index in events.indices {
            events[index].status = .cancelled
            if events[index].recurrenceID == nil {
                events[index].sequence = highest + 1
            } else {
                events[index].sequence = max(events[index].sequence, series.main?.sequence ?? 0) + 1
            }
        }
        return events
    }

    private static func source(of event: Event, for method: CoverLetter.Method, stamp: Date) throws(ICSError)
        -> SourceText
    {
        let source = try EventWriter.rewritten(event).source
        var component = Component(text: source.bytes)
        component.children.removeAll { $0.name == "VALARM" || method == .cancel }

        if method == .cancel {
            component.properties.removeAll { !namesInCancellation.contains($0.name) }
        } else if component["SUMMARY"] == nil {
            component.set(ContentLine("SUMMARY", text: ""))
        }
        component.set(ContentLine("SEQUENCE", integer: event.sequence))
        component.set(ContentLine("DTSTAMP", date: stamp))

        // Thunderbird keeps the state of its owner's alarms in the event itself.
        component.properties.removeAll { $0.name == "X-MOZ-LASTACK" || $0.name.hasPrefix("X-MOZ-SNOOZE") }
        component.properties = component.properties.map { line($0, for: method) }
        return SourceText(component.text, usage: source.usage)
    }

    fileprivate static func line(_ line: ContentLine, for method: CoverLetter.Method) -> ContentLine {
        guard line.namesPerson else { return line }

        var line = line
        for name in privateParameters where line[name] != nil {
            line = line.setting(name, to: nil)
        }

        // Mail programs offer to answer only if an answer is asked for.
        guard method == .request, line.name == "ATTENDEE", !line.hasAnswered, line["RSVP"] == nil else { return line }
        return line.setting("RSVP", to: ContentLine.Parameter(name: "RSVP", value: "TRUE"))
    }
}

/// The `METHOD:REPLY` message (RFC 5546) that tells an organizer an attendee's answer.
public struct InvitationReply: Hashable, Sendable {
    /// What identifies the event and helps a person to recognise it. A reply must carry no alarms.
    private static let copiedNames: Set = [
        "UID", "RECURRENCE-ID", "DTSTART", "DTEND", "DURATION", "SUMMARY", "ORGANIZER", "SEQUENCE",
    ]

    /// The message as iCalendar text.
    public let text: String
    /// What a mail says about it, if anyone has answered.
    let cover: CoverLetter?

    /// The reply that gives the answer which `events` hold for `address`. Events without that attendee are left out.
    public init(
        for events: [Event], from address: String, comment: String? = nil, now: Date,
        zones: ZoneDatabase = ZoneDatabase()
    )
        throws(ICSError)
    {
        let key = Participant(address: address).addressKey
        var message = CalendarText(method: "REPLY")
        var cover: CoverLetter?
        for event in events {
            guard var attendee = event.attendees.first(where: { $0.addressKey == key }) else { continue }
            attendee.comment = comment
            let day = event.start.wallTime.day
            message.add(try Self.reply(to: event, from: attendee, now: now), on: day...day)

            if cover == nil {
                let organizer = events.lazy.compactMap(\.organizer).prefix(1)
                cover = CoverLetter(
                    method: .reply, event: event, sender: attendee, recipients: Array(organizer), date: now)
            }
        }

        text = message.text(zones: zones)
        self.cover = cover
    }

    private static func reply(to event: Event, from attendee: Participant, now: Date) throws(ICSError) -> SourceText {
        let source = try EventWriter.rewritten(event).source
        // The organizer keeps the latest answer, so this one must not seem older than the event that it answers.
        let stamp = max(now, event.lastModified ?? event.stamp ?? now)

        var reply = Component(name: "VEVENT")
        reply.properties = Component(text: source.bytes).properties.filter { copiedNames.contains($0.name) }
        reply.properties.append(ContentLine("DTSTAMP", date: stamp))
        reply.properties.append(ContentLine("ATTENDEE", participant: attendee))
        reply.properties = reply.properties.map { Invitation.line($0, for: .reply) }
        if let comment = attendee.comment {
            reply.properties.append(ContentLine("COMMENT", text: comment))
        }
        return SourceText(reply.text, usage: source.usage)
    }
}
