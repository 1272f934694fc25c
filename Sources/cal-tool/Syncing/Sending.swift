import CalKit
import CalSupport
import CalSync

extension Context {
    /// Delivers a message, and says how that went.
    @discardableResult
    func send(_ message: MeetingMessage, _ options: ChangeOptions) throws -> MeetingSender.Report {
        let remote = try store.schedulingRemote(ofCalendar: store.meeting(of: message, options).calendar)
        let report = try synchronize(remotes: remote.map { [$0] }) { [mailer = mailer(isDetached: false)] in
            try await MeetingSender($0, mail: mailer).send(message, options)
        }

        if let sync = report.sync {
            console.status = report.hasFailed ? .failed : sync.exitStatus
            noteProblems(in: sync)
        }
        report.warnings(about: message).forEach(console.warn)

        let json = ["sent": report.recipients + report.uninvited, "unreached": report.unreached.map(\.email)]
        try write(report.sentences(about: message, isDryRun: isDryRun).map { $0.printable + "\n" }.joined(), json: json)
        return report
    }

    /// Pipes a mail to the setting `sendmail`. A detached command leaves the terminal alone.
    func mailer(isDetached: Bool) -> @Sendable (InvitationMail) async throws -> Void {
        // Debian has sendmail in a folder that is not on everyone's path.
        let line = settings[.sendmail]
        let command = ShellCommand(line ?? #"PATH="$PATH:/usr/sbin" sendmail -t"#, isDetached: isDetached)

        return { [environment] mail in
            let status = try await Background.run {
                try command.run(input: Array(mail.text.utf8), environment: environment)
            }
            guard status != 0 else { return }

            let remedy = "check the setting sendmail, and send it again"
            let cause = status == 127 ? "was not found" : "has failed with status \(status)"
            throw Failure.failed(
                "the mail was not sent: \(line == nil ? "sendmail" : "the command for it") \(cause); \(remedy)")
        }
    }
}

// A delivery in words, for the commands and for `browse`.
extension MeetingSender.Report {
    /// Whether the sync did not get as far as this meeting.
    var hasFailed: Bool {
        recipients.isEmpty && sync?.failures.contains { $0.uid == nil || $0.uid == meeting.uid } == true
    }

    func sentences(about message: MeetingMessage, isDryRun: Bool) -> [String] {
        let title = meeting.summary.quoted
        let noun =
            switch message {
            case .request: "the invitation to \(title)"
            case .cancellation: "the cancellation of \(title)"
            case .reply: "your answer to \(title)"
            }
        guard !hasFailed else { return ["The server has not had \(noun) yet; the next sync tries again."] }

        let verb =
            sync == nil ? (isDryRun ? "Would mail" : "Mailed") : "The server \(isDryRun ? "would send" : "sends")"
        var sentences =
            deletion == nil ? [] : ["\(isDryRun ? "Would delete" : "Deleted") it, which is how a server cancels."]
        if !recipients.isEmpty {
            sentences.append("\(verb) \(noun) to \(recipients.listed()).")
        } else if sync != nil, unreached.isEmpty {
            sentences.append(
                isDryRun ? "A sync would deliver \(noun), if it is news." : "The server has had \(noun) already.")
        }
        if !uninvited.isEmpty {
            sentences.append("\(verb) a cancellation to \(uninvited.listed()).")
        }
        return sentences
    }

    /// Each is a cause and a remedy, without a full stop.
    func warnings(about message: MeetingMessage) -> [String] {
        let names = unreached.map(\.email).listed()
        guard sync != nil else {
            return unreached.isEmpty ? [] : ["no mail went to \(names), for want of a plain address"]
        }

        var command = "cal-tool invite \(meeting.id)"
        var doubts = unreached.isEmpty ? [] : ["the server could not reach \(names)"]
        if case .reply(let target, _, let comment) = message {
            command = "cal-tool reply \(meeting.id) ANSWER"
            doubts += comment == nil ? [] : ["servers drop the comment of a reply"]
            if meeting.repeats, target.scope != .all, target != Change.Target(target.id) {
                doubts.append("some servers lose an answer for one occurrence, or take it for all")
            }
        }
        return doubts.map { "\($0); to write yourself, use `\(command) --mail`" }
    }
}
