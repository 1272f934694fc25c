import CalKit
import CalSupport

/// A command line, checked against its command's table.
struct Arguments {
    let command: Command
    /// Whether the command was typed, rather than being the default.
    let namesCommand: Bool
    let operands: [String]
    private var given: [String: [String]] = [:]

    init(parsing words: [String]) throws(Failure) {
        var (rest, operands, named) = (words[...], [String](), Command?.none)
        var options: [(name: String, value: String?)] = []
        var takesOptions = true
        while let word = rest.popFirst() {
            if takesOptions, word == "--" {
                takesOptions = false
            } else if takesOptions, Self.isOption(word) {
                options.append(try Self.option(word, takingValueFrom: &rest, in: named))
            } else if named == nil, operands.isEmpty, let command = try Self.command(for: word) {
                named = command
            } else {
                operands.append(word)
            }
        }
        (self.command, self.namesCommand, self.operands) = (named ?? .show, named != nil, operands)
        for (name, value) in options { try record(name, value) }
        if !has(.help), !has(.version) { try checkOperands() }
    }

    func has(_ option: Option) -> Bool { given[option.name] != nil }

    /// The last value, so that a later option overrides one in an alias.
    subscript(option: Option) -> String? { given[option.name]?.last }

    func values(of option: Option) -> [String] { given[option.name] ?? [] }

    /// The option's value as `read` understands it. What `read` throws becomes a usage error that names the option.
    func value<Value>(of option: Option, _ read: (String) throws -> Value) throws(Failure) -> Value? {
        do { return try self[option].map(read) } catch {
            throw error as? Failure ?? .usage("--\(option.name): \(error)")
        }
    }

    func number(_ option: Option, in range: ClosedRange<Int>) throws(Failure) -> Int? {
        guard let text = self[option] else { return nil }
        if let number = Int(text), range.contains(number) { return number }
        let end = range.upperBound == .max ? "up" : "to \(range.upperBound)"
        throw .usage("--\(option.name) takes a whole number from \(range.lowerBound) \(end), not \(text.quoted)")
    }

    /// `-` is standard input and `-2w` is a date.
    private static func isOption(_ word: String) -> Bool {
        word.utf8.first == UInt8(ascii: "-") && word.utf8.dropFirst().first?.isDigit == false
    }

    /// `nil` for a date, which belongs to the default command.
    private static func command(for word: String) throws(Failure) -> Command? {
        do { return try Command.named(word) } catch {
            if word.utf8.contains(where: { $0 == ":" }), word.isURL { throw .download(word) }
            if word.lowercased().hasSuffix(".ics") {
                throw .usage("\(word.quoted) is no command; use `cal-tool import FILE` or `cal-tool --file FILE`")
            }
            let parser = DateParser(today: Day(2000, 1, 1))
            guard word.utf8.contains(where: \.isDigit) || (try? parser.period(word)) != nil else { throw error }
            return nil
        }
    }

    private static func option(_ word: String, takingValueFrom rest: inout ArraySlice<String>, in command: Command?)
        throws(Failure) -> (name: String, value: String?)
    {
        if word == "-h" { return (Option.help.name, nil) }
        let parts = word.utf8.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        let typed = String(utf8: parts[0])
        let name = String(utf8: parts[0].drop { $0 == "-" })
        let known = (command?.options ?? Command.all.flatMap(\.options)) + Option.common
        guard let option = known.first(where: { "--" + $0.name == typed }) else {
            throw unknownOption(typed, name: name, among: known, in: command)
        }
        if parts.count > 1 { return (name, String(utf8: parts[1])) }
        // A forgotten value must not swallow the next option.
        let isFollowedByOption = known.contains { "--" + $0.name == rest.first }
        return (name, option.valueName == nil || isFollowedByOption ? nil : rest.popFirst())
    }

    private static func unknownOption(_ typed: String, name: String, among known: [Option], in command: Command?)
        -> Failure
    {
        let owners = Command.all.filter { $0.options.contains { "--" + $0.name == typed } }.map(\.name)
        if let command, !owners.isEmpty {
            return .usage("\(command.name) has no option \(typed); it belongs to \(owners.listed())")
        }
        let fallback = "`cal-tool help\(command.map { " " + $0.name } ?? "")` lists the options"
        let advice = name.suggestion(from: known.map(\.name), prefix: "--", else: fallback)
        return .usage("unknown option \(typed.quoted); \(advice)")
    }

    private mutating func record(_ name: String, _ value: String?) throws(Failure) {
        let known = command.options + Option.common
        guard let option = known.first(where: { $0.name == name }) else {
            throw Self.unknownOption("--" + name, name: name, among: known, in: command)
        }
        guard (option.valueName == nil) == (value == nil) else {
            throw .usage(value == nil ? "--\(name) needs a value: \(option.usage)" : "--\(name) takes no value")
        }
        switch (option.kind, value) {
        case (.choice(let choices), let value?) where !choices.contains(value):
            throw .usage("--\(name) takes \(choices.listed("or")), not \(value.quoted)")
        case (.path, ""?): throw .usage("--\(name) needs a path, and was given an empty one")
        default: given[name, default: []].append(value ?? "")
        }
    }

    private func checkOperands() throws(Failure) {
        let expected = command.operands
        if operands.count < expected.count.lowerBound {
            throw .usage("\(command.name) needs \(expected.usage), as in `cal-tool \(command.example)`")
        }
        if let extra = operands.dropFirst(expected.count.upperBound).first {
            throw .usage("unexpected argument \(extra.quoted); usage: \(HelpText.usage(of: command))")
        }
        if case .choice(let choices) = expected.kind, let first = operands.first, !choices.contains(first) {
            let advice = first.suggestion(from: choices, else: "use \(choices.listed("or"))")
            throw .usage("\(command.name) does not know \(first.quoted); \(advice)")
        }
    }
}
