import CalEvents
import CalSupport

// Lines made of pieces that are written already, by libical or by a file. They do not go through libical again, since
// it would change or drop the parameters and escapes that it does not know.
extension ContentLine {
    /// Nothing in the arguments can end the line or start another.
    init(_ name: String, _ parameters: [Parameter] = [], value: String) {
        var safeName = name.asSafeName
        if safeName == "BEGIN" || safeName == "END" {
            safeName = "X-" + safeName
        }
        let safeValue = value.withPlainLineBreaks.fields(separatedBy: "\n").joined(separator: "\\n")
        self.init(wellFormed: safeName, parameters.map(\.madeSafe), value: safeValue)
    }

    /// The same line with one parameter replaced, added or, with `nil`, removed.
    func setting(_ name: String, to parameter: Parameter?) -> ContentLine {
        var changed = parameters
        let place = changed.firstIndex { $0.name == name } ?? changed.count
        changed.removeAll { $0.name == name }
        if let parameter {
            changed.insert(parameter, at: place)
        }
        return ContentLine(self.name, changed, value: value)
    }
}

extension EventProperty.Parameter {
    /// A value that is not well formed is taken for text, and encoded.
    fileprivate var madeSafe: Self {
        let isOneValue = value.withBytes { ParameterScanner.lengthOfValue(startingWith: $0) == $0.count }
        guard isOneValue, !value.containsByte(where: \.isLineEnd) else { return Self(name.asSafeName, text: value) }
        return Self(name: name.asSafeName, value: value)
    }
}

extension String {
    fileprivate var asSafeName: String {
        let bytes = utf8.filter(\.isNameByte).map(\.uppercased)
        guard !bytes.isEmpty else { return "X-UNNAMED" }
        return String(utf8: bytes)
    }
}
