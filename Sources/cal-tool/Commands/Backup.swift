import CalKit
import Foundation

extension Command {
    static let backup: Command = Command(
        name: "backup",
        summary: "Copy the store into one file",
        operands: Operands("PATH", count: 1...1, kind: .path),
        details: """
            The copy is consistent even while other programs write, and only you can read
            it. It is a store itself, undo history included: open it with --store PATH.
            It replaces an older store or an empty file, and nothing else.
            """,
        example: "backup calendar-backup.db",
        run: backUpStore
    )
}

private func backUpStore(_ context: Context) throws {
    let path = context.arguments.operands[0]
    guard !context.arguments.has(.file), !context.arguments.has(.calendar) else {
        throw Failure.usage("backup copies the whole store; for --file or --calendar, use `cal-tool export`")
    }
    guard !path.isEmpty, path != "-" else {
        throw Failure.usage("backup needs a file's name; to print the events, use `cal-tool export`")
    }

    try context.store.backUp(to: URL(fileURLWithPath: path))

    if context.wantsJSON {
        try context.console.write(json: ["path": .string(path)])
    } else {
        try context.console.say("Backed up the store to \(path).")
    }
}
