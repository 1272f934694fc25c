import CalKit
import CalSupport

extension Command {
    static let reply: Command = Command(
        name: "reply",
        summary: "Answer an invitation, and print the reply to send",
        operands: Operands("ID accept|decline|tentative", count: 2...2),
        options: [.ownAddress, .on, .mail],
        details: """
            The answer is for every occurrence, unless --on names one. Without --as, you are
            the attendee that the setting me names. Nothing is sent.
            """,
        example: "reply k3f9a2 accept --as me@example.org > reply.ics",
        run: answerInvitation
    )
}

private func answerInvitation(_ context: Context) throws {
    let answer = try answer(named: context.arguments.operands[1])
    let address = try context.arguments[.ownAddress] ?? invitedAddress(in: context)
    let wantsMail = context.arguments.has(.mail)

    // An answer that cannot be mailed is not recorded either.
    if wantsMail {
        _ = try context.storeToChange()
        let edit = SeriesEdit(.answer(answer, address: address), at: try context.namedPlace())
        let trial = try context.editor.perform(edit, on: context.namedSeries())
        _ = try InvitationMail(reply(after: trial, from: address, in: context), in: context.zone)
    }

    let outcome = try context.perform(.answer(answer, address: address))
    let reply = try reply(after: outcome, from: address, in: context)
    var text = reply.text
    if wantsMail {
        text = try InvitationMail(reply, in: context.zone).text
    }

    if outcome.answeredEvents.allSatisfy({ $0.organizer == nil }) {
        context.console.note("cal-tool: the event names no organizer to send this reply to")
    }
    if context.wantsJSON {
        try context.console.write(json: ["reply": .string(text)])
    } else {
        try context.console.write(iCalendar: Array(text.utf8))
    }
}

private func reply(after outcome: SeriesEdit.Outcome, from address: String, in context: Context) throws
    -> InvitationReply
{
    try InvitationReply(for: outcome.answeredEvents, from: address, now: context.now, zones: context.zones)
}

/// The one of the owner's addresses that is invited. If none is, answering as the first says who is.
private func invitedAddress(in context: Context) throws -> String {
    let addresses = context.settings.ownAddresses
    guard let first = addresses.first else {
        throw Failure.usage("reply needs your address; give --as ADDRESS, or run `cal-tool config me ADDRESS`")
    }

    let series = try context.namedSeries()
    let events = try context.namedOccurrence(in: series).map { [$0.event] } ?? series.events
    let invited = Set(events.flatMap(\.attendees).map(\.addressKey))
    return addresses.first { invited.contains(Participant(address: $0).addressKey) } ?? first
}

extension SeriesEdit.Outcome {
    fileprivate var answeredEvents: [Event] {
        guard let occurrence else { return replacements.flatMap(\.events) }
        return [occurrence.event]
    }
}

private func answer(named word: String) throws -> Participant.Answer {
    switch word {
    case "accept": return .accepted
    case "decline": return .declined
    case "tentative": return .tentative
    default: throw Failure.usage("the answer is accept, decline or tentative, not \(word.quoted)")
    }
}
