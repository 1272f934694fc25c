import CalKit
import CalSupport

// `invite`, `reply` and `invitations`: the commands for meetings.

extension Option {
    fileprivate static let cancel = Option("cancel", help: "Call the event off")
    fileprivate static let ownAddress = Option("as", "ADDRESS", help: "Your address, in place of the setting me")
    fileprivate static let comment = Option("comment", "TEXT", help: "A remark for the organizer")
    fileprivate static let mail = Option("mail", help: "Print a whole mail, for `sendmail -t`")
}

extension Command {
    static let invite = Command(
        name: "invite",
        summary: "Print the invitation to your event, or its cancellation",
        operands: Operands("ID", count: 1...1),
        options: [.cancel, .on, .mail, .ownAddress, .dryRun],
        details: """
            It is for the event's attendees, and for every occurrence unless --on names one.
            Run it again after a change. An event with no organizer gets you, as the setting
            me or --as names you. Nothing is sent, and --cancel deletes nothing.
            """,
        example: "invite k3f9a2 --mail | sendmail -t",
        run: printInvitation
    )

    static let reply = Command(
        name: "reply",
        summary: "Answer an invitation, and print the reply to send",
        operands: Operands("ID accept|decline|tentative", count: 2...2),
        options: [.ownAddress, .on, .comment, .mail, .dryRun],
        details: """
            The answer is for every occurrence, unless --on names one. Without --as, you are
            the attendee that the setting me names. Nothing is sent.
            """,
        example: "reply k3f9a2 accept --as me@example.org > reply.ics",
        run: answerInvitation
    )

    static let invitations = Command(
        name: "invitations",
        summary: "List the coming meetings that you have not answered",
        details: "A series is listed once, with what it clashes with. The setting me says who\nyou are.",
        example: "invitations",
        run: listInvitations
    )
}

extension Context {
    /// Prints a message as it is, or as the one field of a JSON object.
    fileprivate func write(message text: String, field: String) throws {
        if wantsJSON {
            try console.write(json: [field: text])
        } else {
            try console.write(iCalendar: Array(text.utf8))
        }
    }

    /// The first address of the setting `me`.
    fileprivate func firstOwnAddress() throws(Failure) -> String {
        guard let address = settings.ownAddresses.first else {
            throw .usage(
                "\(arguments.command.name) needs your address; give --as ADDRESS, or run `cal-tool config me ADDRESS`")
        }
        return address
    }
}

// MARK: Inviting

private func printInvitation(_ context: Context) throws {
    var series = try context.namedSeries()
    let typedAddress = try context.arguments.value(of: .ownAddress, Participant.init(parsing:))?.email
    let address = try ownAddress(organizing: series, typed: typedAddress, in: context)

    // Nothing is recorded for a message that cannot be made.
    var message = try Message(about: series, from: address, in: context)
    let needsRecording = typedAddress != nil || series.events.allSatisfy { $0.organizer == nil }
    if needsRecording, !context.arguments.has(.file) {
        let effect = try context.perform(
            [.organize(series.id, address: address)], context.changeOptions, in: context.store)
        series = effect.events.first?.after.first ?? series
        message = try Message(about: series, from: address, in: context)
    }

    message.notes.forEach(context.console.warn)
    try context.write(message: message.text, field: "message")
}

private func ownAddress(organizing series: EventSeries, typed: String?, in context: Context) throws -> String {
    guard let organizer = series.events.lazy.compactMap(\.organizer).first else {
        return try typed ?? context.firstOwnAddress()
    }

    let isOwn = typed.map { OwnAddresses([$0]).contains(organizer) } ?? !series.isInvitation
    if isOwn {
        return organizer.email
    }

    let remedy = "if that is you, give `--as \(organizer.email)`"
    guard typed == nil, context.settings.ownAddresses.isEmpty else {
        throw Failure.failed("\(series.summary.quoted) is organized by \(organizer.email); \(remedy), or else `reply`")
    }
    context.console.warn("this is written in the name of \(organizer.email); \(remedy) before you edit it")
    return organizer.email
}

/// What `invite` prints.
private struct Message {
    private(set) var text: String
    private(set) var notes: [String] = []

    init(about series: EventSeries, from address: String, in context: Context) throws {
        let zone = try context.zone
        let now = try context.now

        let invitation: Invitation
        if context.arguments.has(.cancel) {
            // The occurrence may have been deleted here already.
            let shown = try? context.namedOccurrence(in: series)
            let occurrence = try shown ?? context.namedOccurrence(in: series.withNothingLeftOut)
            invitation = try Invitation(
                cancelling: series, at: occurrence, from: address, now: now, in: zone, zones: context.zones)

            let isStillShown = shown != nil || (occurrence == nil && series.main?.status != .cancelled)
            if isStillShown, !context.arguments.has(.file) {
                notes.append("your own calendar still has it; remove it with `\(Self.deletion(of: series, at: shown))`")
            }
        } else {
            let occurrence = try context.namedOccurrence(in: series)
            invitation = try Invitation(
                to: series, at: occurrence, from: address, now: now, in: zone, zones: context.zones)
        }

        text = invitation.text
        if context.arguments.has(.mail) {
            let mail = try InvitationMail(invitation, in: zone)
            text = mail.text
            notes += mail.unreachable.map { "the mail leaves out \($0.email.quoted), which is no plain mail address" }
        }

        var reached = Set((invitation.recipients + [invitation.organizer]).map(\.addressKey))
        let others = series.overrides.flatMap(\.attendees).filter { reached.insert($0.addressKey).inserted }
        if !others.isEmpty, !context.arguments.has(.on) {
            notes.append(
                "this is not for \(others.map(\.email).listed()), of single occurrences; use --on DAY for those")
        }
    }

    private static func deletion(of series: EventSeries, at occurrence: Occurrence?) -> String {
        let command = "cal-tool delete \(series.id)"
        guard series.repeats else { return command }
        guard let occurrence else { return command + " --scope all" }
        return command + " --scope this --on \(occurrence.days.lowerBound)"
    }
}

// MARK: Replying

private let answersByWord: [String: Participant.Answer] = [
    "accept": .accepted, "decline": .declined, "tentative": .tentative,
]

private func answerInvitation(_ context: Context) throws {
    let word = context.arguments.operands[1]
    guard let answer = answersByWord[word] else {
        throw Failure.usage("the answer is accept, decline or tentative, not \(word.quoted)")
    }
    let address = try context.arguments[.ownAddress] ?? invitedAddress(in: context)
    let wantsMail = context.arguments.has(.mail)

    func message(after effect: Effect) throws -> String {
        let reply = try InvitationReply(
            for: effect.answered, from: address, comment: context.arguments[.comment], now: context.now,
            zones: context.zones)
        return try wantsMail ? InvitationMail(reply, in: context.zone).text : reply.text
    }
    let change = Change.answer(try context.namedTarget(), answer, address: address)

    // An answer that cannot be mailed is not recorded either.
    if wantsMail {
        var trial = try context.changeOptions
        trial.isDryRun = true
        trial.calendars = try context.chosenCalendars()
        _ = try message(after: context.storeToChange().perform(change, trial))
    }

    let report = try context.perform([change])
    if report.effect.answered.allSatisfy({ $0.organizer == nil }) {
        context.console.warn("the event names no organizer to send this reply to")
    }
    if context.isDryRun {
        report.sentences.forEach(context.console.note)
    }
    try context.write(message: message(after: report.effect), field: "reply")
}

/// The owner's address that is invited, or else the first, for which the error then names those who are.
private func invitedAddress(in context: Context) throws -> String {
    let series = try context.namedSeries()
    let events = try context.namedOccurrence(in: series).map { [$0.event] } ?? series.events

    let invited = Set(events.flatMap(\.attendees).map(\.addressKey))
    let chosen = context.settings.ownAddresses.first { invited.contains(Participant(address: $0).addressKey) }
    return try chosen ?? events.lazy.compactMap(\.ownAttendee).first?.email ?? context.firstOwnAddress()
}

// MARK: Listing

private func listInvitations(_ context: Context) throws {
    let (zone, events) = try (context.zone, context.events)
    let waiting = try events.unansweredInvitations(at: context.now, in: zone)
    guard !context.wantsJSON else {
        return try context.console.write(jsonArray: waiting) { OccurrenceJSON($0, in: zone) }
    }

    let rows = try waiting.map { occurrence in
        let series = try events.series(identifiedBy: occurrence.seriesID)
        return (occurrence, try events.conflicts(with: series, from: occurrence.days.lowerBound, in: zone))
    }
    try context.console.write(context.presentation.invitations(rows))
}
