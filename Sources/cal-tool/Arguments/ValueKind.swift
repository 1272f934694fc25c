/// What may stand as an option's value or an operand.
enum ValueKind: Equatable, Sendable {
    case text
    case path
    /// The name of a command.
    case command
    /// These words are offered, and others are taken too.
    case suggestions([String])
    /// Only these words are taken.
    case choice([String])

    /// What a shell offers.
    var words: [String] {
        switch self {
        case .text, .path: []
        case .command: Command.all.map(\.name)
        case .suggestions(let words), .choice(let words): words
        }
    }
}
