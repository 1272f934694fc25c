import CalKit
import CalSupport
import CalSync

// `invite`, `reply` and `invitations`: the commands for meetings.

extension Option {
    fileprivate static let cancel = Option("cancel", help: "Call the event off")
    fileprivate static let ownAddress = Option("as", "ADDRESS", help: "Your address, in place of the setting me")
    fileprivate static let comment = Option("comment", "TEXT", help: "A remark for the organizer")
    fileprivate static let mail = Option("mail", help: "Print a whole mail, for `sendmail -t`")
    fileprivate static let send = Option("send", help: "Deliver it: by the calendar's server, or else by mail")
}

extension Command {
    static let invite = Command(
        name: "invite",
        summary: "Send or print the invitation to your event, or its cancellation",
        operands: Operands("ID", count: 1...1, kind: .names(.ids)),
        options: [.cancel, .on, .send, .mail, .ownAddress, .dryRun],
        details: """
            It is for the event's attendees, and for every occurrence unless --on names one.
            Run it again after a change. An event with no organizer gets you, as the setting
            me or --as names you. Only --send sends anything. --cancel works after `delete` too,
            and deletes nothing, unless it is sent through a server, which cancels by deleting.
            """,
        example: "invite k3f9a2 --send",
        run: inviteAttendees
    )

    static let reply = Command(
        name: "reply",
        summary: "Answer an invitation, and send or print the reply",
        operands: Operands(
            "ID accept|decline|tentative", count: 2...2, kind: .names(.ids),
            laterKind: .suggestions(["accept", "decline", "tentative"])),
        options: [.ownAddress, .on, .comment, .send, .mail, .dryRun],
        details: """
            The answer is for every occurrence, unless --on names one. Without --as, you are
            the attendee that the setting me names. Only --send sends anything.
            """,
        example: "reply k3f9a2 accept --send",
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
    fileprivate func wantsSending() throws(Failure) -> Bool {
        guard arguments.has(.send) else { return false }
        try refuseOption(.mail, because: "--send delivers the message, and prints none")
        try refuseOption(.file, because: "only what is in the store can be sent")
        return true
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

private func inviteAttendees(_ context: Context) throws {
    let wantsSending = try context.wantsSending()
    let isCancellation = context.arguments.has(.cancel)
    let target = try context.namedTarget()
    var options = try context.changeOptions
    options.calendars = try context.chosenCalendars()

    let isInStore = !context.arguments.has(.file)
    let deleted = isInStore && isCancellation ? try? context.store.meeting(of: .cancellation(target), options) : nil
    let series = try deleted ?? context.namedSeries()
    let address = try ownAddress(organizing: series, in: context)
    let message: MeetingMessage =
        isCancellation ? .cancellation(target, from: address) : .request(target, from: address)
    let leftover = isCancellation && isInStore ? try deletion(of: series, in: context) : nil

    var isLeft = true
    if wantsSending {
        isLeft = try context.send(message, options).deletion == nil
    } else {
        try print(message, about: series, options, in: context)
    }
    if let leftover, isLeft {
        context.console.warn("your own calendar still has it; remove it with `\(leftover)`")
    }
}

private func print(_ message: MeetingMessage, about series: EventSeries, _ options: ChangeOptions, in context: Context)
    throws
{
    let zone = try context.zone
    func make(_ options: ChangeOptions) throws -> (invitation: Invitation, mail: InvitationMail?) {
        let invitation =
            try context.arguments.has(.file)
            ? InvitationLog().invitation(message, about: series, now: context.now, in: zone, zones: context.zones)
            : context.store.invitation(message, options)
        return (invitation, context.arguments.has(.mail) ? try InvitationMail(invitation, in: zone) : nil)
    }

    // Nothing is recorded for a mail that cannot be made.
    var trial = options
    trial.isDryRun = true
    if context.arguments.has(.mail) {
        _ = try make(trial)
    }

    let (invitation, mail) = try make(options)
    for person in mail?.unreachable ?? [] {
        context.console.warn("the mail leaves out \(person.email.quoted), which is no plain mail address")
    }

    var reached = Set((invitation.recipients + [invitation.organizer]).map(\.addressKey))
    let others = series.overrides.flatMap(\.attendees).filter { reached.insert($0.addressKey).inserted }
    if !others.isEmpty, !context.arguments.has(.on) {
        context.console.warn(
            "this is not for \(others.map(\.email).listed()), of single occurrences; use --on DAY for those")
    }
    try context.write(message: mail?.text ?? invitation.text, field: "message")
}

/// The address that the store is to know as the organizer's, unless it has all that it needs.
private func ownAddress(organizing series: EventSeries, in context: Context) throws -> String? {
    let typed = try context.arguments.value(of: .ownAddress, Participant.init(parsing:))?.email
    guard let organizer = series.organizer else { return try typed ?? context.firstOwnAddress() }

    if typed.map({ OwnAddresses([$0]).contains(organizer) }) ?? !series.isInvitation {
        return typed
    }

    let remedy = "if that is you, give `--as \(organizer.email)`"
    guard typed == nil, context.settings.ownAddresses.isEmpty, !context.arguments.has(.send) else {
        throw Failure.failed("\(series.summary.quoted) is organized by \(organizer.email); \(remedy), or else `reply`")
    }
    context.console.warn("this is written in the name of \(organizer.email); \(remedy) before you edit it")
    return nil
}

/// The command that deletes what is called off, if the store still shows that.
private func deletion(of series: EventSeries, in context: Context) throws -> String? {
    guard try !context.store.series(named: series.id).isEmpty else { return nil }

    let command = "cal-tool delete \(series.id)"
    guard context.arguments.has(.on) else {
        return series.main?.status == .cancelled ? nil : command + (series.repeats ? " --scope all" : "")
    }
    guard let occurrence = try? context.namedOccurrence(in: series) else { return nil }
    return command + (series.repeats ? " --scope this --on \(occurrence.days.lowerBound)" : "")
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
    let wantsSending = try context.wantsSending()
    let isMailed = try wantsSending && context.store.schedulingRemote(ofCalendar: context.namedSeries().calendar) == nil
    let wantsMail = isMailed || context.arguments.has(.mail)

    func message(after effect: Effect) throws -> String {
        let reply = try InvitationReply(
            for: effect.answered, from: address, comment: context.arguments[.comment], now: context.now,
            zones: context.zones)
        return try wantsMail ? InvitationMail(reply, in: context.zone).text : reply.text
    }
    let target = try context.namedTarget()
    let change = Change.answer(target, answer, address: address)

    // An answer that cannot be mailed is not recorded either.
    var options = try context.changeOptions
    options.calendars = try context.chosenCalendars()
    if wantsMail {
        var trial = options
        trial.isDryRun = true
        _ = try message(after: context.storeToChange().perform(change, trial))
    }

    let report = try context.perform([change])
    if report.effect.answered.allSatisfy({ $0.organizer == nil }) {
        context.console.warn("the event names no organizer to send this reply to")
    }
    if context.isDryRun {
        report.sentences.forEach(context.console.note)
    }
    guard wantsSending else { return try context.write(message: message(after: report.effect), field: "reply") }

    try context.send(.reply(target, from: address, comment: context.arguments[.comment]), options)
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
