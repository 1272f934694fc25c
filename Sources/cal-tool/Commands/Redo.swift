import CalKit

extension Command {
    static let redo: Command = Command(
        name: "redo",
        summary: "Take back the last undo",
        details: "It works once for each undo, until you make another change.",
        example: "redo",
        run: redoLastUndo
    )
}

private func redoLastUndo(_ context: Context) throws {
    let change = try context.storeToChange().redo()

    if context.wantsJSON {
        try context.console.write(json: ["redone": .string(change)])
    } else {
        try context.console.say("Redid \(change).")
    }
}
