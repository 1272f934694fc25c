import CalKit

// The options of `todo`.
extension Option {
    /// What `todo add` and `todo edit` both take.
    static let toDoFields: [Option] = [
        .due, .dueAllDay, .priority, .repetition, .until, .count, .alarm, .notes, .toDoCategory,
    ]

    static let withClosedToDos: Option = Option("all", help: "Also list those that are done or cancelled")
    static let due: Option = Option("due", "WHEN", help: "A day, a time or both")
    static let dueAllDay: Option = Option("all-day", help: "Make it due on a day, with no time")
    static let priority: Option = Option(
        "priority", "LEVEL", kind: .suggestions(["high", "medium", "low", "none"]),
        help: "high, medium, low, or a number from 1 (highest) to 9")
    static let toDoCategory: Option = Option("category", "NAME", help: "A label; repeatable, and none removes all")
}
