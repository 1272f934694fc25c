import CalKit
import CalSupport

extension Option {
    fileprivate static let cancel: Option = Option("cancel", help: "Call the event off")
}

extension Command {
    static let invite: Command = Command(
        name: "invite",
        summary: "Print the invitation to your event, or its cancellation",
        operands: Operands("ID", count: 1...1),
        options: [.cancel, .on, .mail, .ownAddress],
        details: """
            It is for the event's attendees, and for every occurrence unless --on names one.
            Run it again after a change. An event with no organizer gets you, as the setting
            me or --as names you. Nothing is sent, and --cancel deletes nothing.
            """,
        example: "invite k3f9a2 --mail | sendmail -t",
        run: printInvitation
    )
}

private func printInvitation(_ context: Context) throws {
    var series = try context.namedSeries()
    let typedAddress = try context.arguments.value(of: .ownAddress, Participant.init(parsing:))?.email
    let address = try ownAddress(organizing: series, typed: typedAddress, in: context)

    // Nothing is recorded for a message that cannot be made.
    var message = try Message(about: series, from: address, in: context)
    let needsRecording = typedAddress != nil || series.events.allSatisfy { $0.organizer == nil }
    if needsRecording, !context.arguments.has(.file) {
        series = try context.store.organize(series.id, as: address, editor: context.editor)
        message = try Message(about: series, from: address, in: context)
    }

    for note in message.notes {
        context.console.note("cal-tool: " + note)
    }
    if context.wantsJSON {
        try context.console.write(json: ["message": .string(message.text)])
    } else {
        try context.console.write(iCalendar: Array(message.text.utf8))
    }
}

private func ownAddress(organizing series: EventSeries, typed: String?, in context: Context) throws -> String {
    let settingAddress = context.settings.ownAddresses.first
    guard let organizer = series.events.lazy.compactMap(\.organizer).first else {
        guard let address = typed ?? settingAddress else {
            throw Failure.usage("invite needs your address; give --as ADDRESS, or run `cal-tool config me ADDRESS`")
        }
        return address
    }

    var isOwn = !series.isInvitation
    if let typed {
        isOwn = OwnAddresses([typed]).contains(organizer)
    }
    guard !isOwn else { return organizer.email }

    let remedy = "if that is you, give `--as \(organizer.email)`"
    guard typed == nil, settingAddress == nil else {
        throw Failure.failed("\(series.summary.quoted) is organized by \(organizer.email); \(remedy), or else `reply`")
    }
    context.console.note("cal-tool: this is written in the name of \(organizer.email); \(remedy) before you edit it")
    return organizer.email
}

/// What the command prints.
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
