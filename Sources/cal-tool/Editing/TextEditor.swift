import CalKit
import CalSupport
import CalTerminal
import Foundation

/// `edit --editor`. The store is not locked while the person types.
func editInTextEditor(_ context: Context) throws {
    context.keepsClockRunning = true
    let arguments = context.arguments
    _ = try context.storeToChange()
    guard try context.typedChanges().isEmpty, !arguments.has(.on), arguments[.scope] ?? "all" == "all" else {
        throw Failure.usage("--editor opens the whole series, and takes no other change; leave those options out")
    }

    let series = try context.namedSeries()
    let text = try SeriesText(series, zones: context.zones)
    let draft = try Draft(text.text, named: series.id + ".ics", environment: context.environment)

    func save(_ edited: String) throws -> EffectReport {
        let new = try text.series(from: edited, named: draft.path, replacing: series, now: context.clock())
        return try context.perform([.replace(series, with: new)])
    }

    let report: EffectReport?
    do {
        report = try draft.edit().map(save)
        draft.remove()
    } catch {
        throw draft.failure(after: error)
    }

    let zone = try context.zone
    let json = (report?.occurrence ?? series.nominalOccurrence(in: zone)).map { OccurrenceJSON($0, in: zone) }
    if let report {
        try context.say(report, json: json)
    } else {
        try context.say("Left \(series.summary.quoted) as it was.", json: json)
    }
}

/// A file for the person's editor. It is in a private folder, since editors make copies and new files beside it.
private struct Draft {
    let path: String
    private let folder: String
    private let original: [UInt8]
    private let editor: String
    private let environment: [String: String]

    init(_ text: String, named name: String, environment: [String: String]) throws {
        func value(of variable: String) -> String? {
            environment[variable].flatMap { $0.trimmed.isEmpty ? nil : $0 }
        }

        guard let editor = value(of: "VISUAL") ?? value(of: "EDITOR") else {
            throw Failure.failed("no editor is set; name one in $VISUAL or $EDITOR, as in `export EDITOR=nano`")
        }
        self.editor = editor
        self.environment = environment
        original = Array(text.utf8)

        let parent = value(of: "TMPDIR") ?? "/tmp"
        var template = Array((parent + "/cal-tool-XXXXXX").utf8CString)
        guard mkdtemp(&template) != nil else { throw FileError("create a folder in", parent) }
        folder = String(decoding: template.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
        path = folder + "/" + name
    }

    /// The text after editing, or `nil` if it is the same.
    func edit() throws -> String? {
        let file = try OpenFile(path, flags: O_WRONLY | O_CREAT | O_EXCL, permissions: 0o600)
        do {
            defer { file.close() }
            try file.write(original)
        }

        // The editor's name may come with arguments, so a shell reads it. A variable keeps the path from being parsed.
        var environment = environment
        environment["CAL_TOOL_DRAFT"] = path
        let status = try ShellCommand(editor + " \"$CAL_TOOL_DRAFT\"").run(environment: environment)
        guard status == 0 else { throw Failure.failed("the editor \(editor.quoted) ended with status \(status)") }

        let bytes = try FileSystem.read(path, limit: ICSLimits.inputBytes)
        guard bytes != original else { return nil }
        guard let text = String(validating: bytes, as: UTF8.self) else {
            throw Failure.failed("the text is not in UTF-8; have your editor save it so")
        }
        return text
    }

    /// The failure to report. The file stays if anything was typed into it.
    func failure(after error: any Error) -> Failure {
        var failure = Failure(error)
        failure.status = .failed
        failure.description += ". Nothing was changed"

        let isAsItWas = (try? FileSystem.read(path, limit: original.count + 1)) == original
        if isAsItWas || FileSystem.isMissing(path) {
            remove()
        } else {
            failure.description += ", and your text is kept in \(path)"
        }
        return failure
    }

    func remove() {
        try? FileManager.default.removeItem(atPath: folder)
    }
}
