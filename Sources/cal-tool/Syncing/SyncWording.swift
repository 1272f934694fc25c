import CalSupport
import CalSync

// A sync in words, for the commands and for `browse`. The console makes them safe for a terminal.

extension SyncProgress {
    var sentence: String {
        switch self {
        case .waiting: "Waiting for another sync to end…"
        case .asking(let remote): "Asking \(remote)…"
        case .downloading(let calendar, let done, let total): "Fetching \(calendar): \(done.grouped)/\(total.grouped)"
        case .uploading(let calendar, let done, let total): "Sending \(calendar): \(done.grouped)/\(total.grouped)"
        }
    }
}

extension SyncReport {
    static let nothingToSync = "Nothing to sync; `cal-tool connect` or `cal-tool subscribe` adds a remote."

    var exitStatus: ExitStatus {
        if hasFailedWholly { return .failed }
        return failures.isEmpty && counts.conflicts == 0 ? .done : .incomplete
    }

    /// What to do about the conflicts, old ones too, of the calendars that have a new one.
    func conflictAdvice(from remotes: [Remote]) -> [String] {
        let names = Set(calendars.filter { $0.counts.conflicts > 0 }.map(\.name))
        return remotes.flatMap { remote in
            let conflicts = remote.conflicts.filter { names.contains($0.calendar) }
            return conflicts.map { "\(remote.name): both sides changed \($0.advice)" }
        }
    }
}

extension SyncReport.Counts {
    /// The counts that are not zero, such as "2 fetched".
    var phrases: [String] {
        let labelled: KeyValuePairs<String, Int> = [
            "fetched": pulled,
            "sent": pushed,
            "removed here": removedHere,
            "removed there": removedThere,
            "merged": merged,
            "in conflict": conflicts,
        ]
        return labelled.filter { $0.value > 0 }.map { "\($0.value.grouped) \($0.key)" }
    }
}

extension SyncReport.Calendar {
    var sentence: String {
        var phrases = counts.phrases
        if !isInStep {
            phrases.append("not in step")
        } else if phrases.isEmpty {
            phrases.append("up to date")
        }
        return "\(name): \(phrases.joined(separator: ", "))."
    }
}

extension SyncReport.Failure {
    var sentence: String {
        guard let uid, !error.message.contains(uid.quoted) else { return "\(remote): \(error.messageWithAdvice)" }
        return "\(remote): \(uid.quoted): \(error.messageWithAdvice)"
    }
}

extension SyncConflict {
    var advice: String {
        "\(summary.quoted) (\(properties.joined(separator: ", "))); see `cal-tool resolve \(id)`"
    }
}

extension SyncError {
    /// The message, and the remedy in terms of this program's commands and options.
    var messageWithAdvice: String {
        guard let remedy else { return message }
        return "\(message); \(remedy.advice(for: remote ?? "NAME"))"
    }

    /// The same, after the name of the remote.
    var descriptionWithAdvice: String {
        guard let remote else { return messageWithAdvice }
        return "\(remote): \(messageWithAdvice)"
    }
}

extension SyncError.Remedy {
    fileprivate func advice(for remote: String) -> String {
        switch self {
        case .giveLogin: "give --user, --token-command or --oauth-client"
        case .logInAgain: "run `cal-tool remotes login \(remote)`"
        case .giveOAuthClient: "run `cal-tool remotes edit \(remote) --oauth-client FILE`"
        case .giveUser: "give --user"
        case .givePassword: "set $CAL_TOOL_PASSWORD, use a terminal, or connect with --password-command"
        case .giveToken: "try --token-command"
        case .checkUser: "check --user"
        case .checkUserOrAddress: "check --user, or give a calendar's address"
        case .checkTokenCommand: "check --token-command"
        case .renewToken: "renew it, or check --token-command"
        case .removePasswordFromAddress: "take it out, and give --user and --password-command"
        case .allowHTTP: "use https, or give --allow-http"
        case .trustAuthority: "check the address, or give a private authority's certificate with --ca-file"
        case .checkCertificatePath: "check the path after --ca-file"
        case .givePEMFile: "give a PEM file with --ca-file"
        case .raiseTimeout: "try again later, or allow more time with $CAL_TOOL_TIMEOUT"
        case .nameEncoding: "subscribe to it with --encoding NAME"
        case .chooseName: "choose another --name"
        case .useExistingRemote: "`sync` it, or change it with `remotes edit`"
        case .addRemote: "`connect` or `subscribe` first"
        case .checkFolderPath: "check the path, or `import` it if it is a file"
        case .mountFolder: "mount its disk, or if it is gone for good, sync with --allow-empty"
        case .notify: "if they may hear of it, sync with --notify"
        case .allowEmpty: "if that is right, sync with --allow-empty"
        case .undoChange: "`undo` it, or ask for the right to write"
        case .listConflicts: "`remotes` lists those that are open"
        }
    }
}
