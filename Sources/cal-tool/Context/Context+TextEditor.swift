import CalKit
import CalSupport
import Foundation

extension Context {
    /// `edit --editor`. The store is not locked while the person types.
    func editInTextEditor() throws {
        keepsClockRunning = true
        let store = try storeToChange()
        guard try typedChanges().isEmpty, !arguments.has(.on), arguments[.scope] ?? "all" == "all" else {
            throw Failure.usage("--editor opens the whole series, and takes no other change; leave those options out")
        }

        let series = try namedSeries()
        let text = try SeriesText(series, zones: zones)
        let draft = try Draft(text.text, named: series.id + ".ics", environment: environment)

        let saved: EventSeries
        do {
            guard let edited = try draft.edit() else {
                draft.remove()
                return try report(series, verb: "Left", ending: " as it was")
            }

            func revised(_ current: EventSeries) throws -> EventSeries {
                try text.series(from: edited, named: draft.path, replacing: current, now: clock())
            }
            if isDryRun {
                saved = try revised(namedSeries())
            } else {
                saved = try store.update(series.id) { [try revised($0)] }[0]
            }
        } catch {
            throw draft.failure(after: error)
        }

        draft.remove()
        guard !isDryRun else { return try report(saved, verb: "Would change") }
        try report(saved, verb: "Changed")
    }

    private func report(_ series: EventSeries, verb: String, ending: String = "") throws {
        guard let first = try series.nominalOccurrence(in: zone) else { return }
        guard !wantsJSON else { return try console.write(json: JSON(first, in: zone)) }
        try console.say("\(verb) \(series.summary.quoted)\(ending): \(when(first)).")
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
            guard let value = environment[variable], !value.trimmed.isEmpty else { return nil }
            return value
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
        folder = String(utf8: template.dropLast().map(UInt8.init(bitPattern:)))
        path = folder + "/" + name
    }

    /// The text after editing, or `nil` if it is the same.
    func edit() throws -> String? {
        let file = try OpenFile(path, flags: O_WRONLY | O_CREAT | O_EXCL, permissions: 0o600)
        do {
            defer { file.close() }
            try file.write(original)
        }

        // The editor's name may come with arguments, so a shell reads it. The path is kept out of its sight.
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
        let line = Failure(error).line
        let isAsItWas = (try? FileSystem.read(path, limit: original.count + 1)) == original
        guard !isAsItWas, !FileSystem.isMissing(path) else {
            remove()
            return Failure(status: .failed, line: "\(line). Nothing was changed")
        }
        return Failure(status: .failed, line: "\(line). Nothing was changed, and your text is kept in \(path)")
    }

    func remove() {
        try? FileManager.default.removeItem(atPath: folder)
    }
}
