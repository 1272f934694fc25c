/// The shells that have completions.
enum Shell: String, CaseIterable {
    case bash, zsh, fish

    /// The options whose next word is a value, and so never the command.
    static var optionsWithValues: [String] {
        let options = Option.common + Command.all.flatMap(\.options)
        return Set(options.filter { $0.valueName != nil }.map { "--" + $0.name }).sorted()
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
        map { special.contains($0) ? "\\\($0)" : String($0) }.joined()
    }
}
