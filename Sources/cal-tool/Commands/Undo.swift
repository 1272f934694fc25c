import CalKit
import CalSupport

extension Command {
    static let undo: Command = Command(
        name: "undo",
        summary: "Take back the last change to the store",
        details: """
            An import or a removed calendar is taken back like any other change, but a sync
            is not. Run it again to go further back, by up to \(EventStore.undoLimit) changes. `redo` takes
            an undo back.
            """,
        example: "undo",
        run: undoLastChange
    )
}

private func undoLastChange(_ context: Context) throws {
    let change = try context.storeToChange().undo()

    if context.wantsJSON {
        try context.console.write(json: ["undone": .string(change)])
    } else {
        try context.console.say("Undid \(change).")
    }
}
