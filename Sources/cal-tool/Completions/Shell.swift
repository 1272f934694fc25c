/// The shells that have completions.
enum Shell: String, CaseIterable {
    case bash, zsh, fish

    /// The options whose next word is a value, and so never the command.
    static var optionsWithValues: [String] {
        let options = Option.common + Command.all.flatMap(\.options)
        let flags = options.filter(\.takesValue).map(\.flag)
        return Set(flags).sorted()
    }

    var completionScript: String {
        switch self {
        case .bash: BashCompletions.script
        case .zsh: ZshCompletions.script
        case .fish: FishCompletions.script
        }
    }
}

extension String {
    /// With a backslash before each of `special`.
    func escaping(_ special: String) -> String {
        var escaped = ""
        for character in self {
            if special.contains(character) {
                escaped.append("\\")
            }
            escaped.append(character)
        }
        return escaped
    }
}
