import CalSupport

/// A `--format`: text with `{name}` for each field. `{{` and `}}` are braces.
struct RowTemplate {
    private enum Piece {
        case text(String)
        case field(String)
    }

    private var pieces: [Piece] = []

    init(_ template: String, names: [String]) throws(Failure) {
        var rest = template.utf8[...]
        while let brace = rest.firstIndex(where: { $0 == "{" || $0 == "}" }) {
            pieces.append(.text(String(utf8: rest[..<brace])))
            rest = rest[brace...]

            if rest.starts(with: "{{".utf8) || rest.starts(with: "}}".utf8) {
                pieces.append(.text(String(utf8: rest.prefix(1))))
                rest = rest.dropFirst(2)
                continue
            }
            guard rest[brace] == "{", let end = rest.firstIndex(where: { $0 == "}" }) else {
                throw .usage("--format: a brace has no partner; write {{ or }} for a brace itself")
            }

            let name = String(utf8: rest[..<end].dropFirst())
            guard names.contains(name) else {
                let advice = name.suggestion(from: names, else: "use \(names.listed("or"))")
                throw .usage("--format: unknown name \(name.quoted); \(advice)")
            }
            pieces.append(.field(name))
            rest = rest[end...].dropFirst()
        }
        pieces.append(.text(String(utf8: rest)))
    }

    /// The values may hold anything, and add no line break or control character.
    func line(value: (String) -> String) -> String {
        let parts = pieces.map { piece in
            switch piece {
            case .text(let text): text
            case .field(let name): value(name).printable
            }
        }
        return parts.joined()
    }
}
