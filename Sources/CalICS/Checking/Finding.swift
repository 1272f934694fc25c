import CalSupport

/// Something that breaks a standard, in plain words.
struct Finding {
    /// The property that it is about.
    let property: String
    /// The kind of warning that comes nearest.
    var kind: ICSWarning.Kind = .unreadableValue
    let line: Int
    let message: String

    func warning(in file: String) -> ICSWarning {
        ICSWarning(kind: kind, file: file, line: line, message: message)
    }

    func hasSameSubject(as other: Finding) -> Bool {
        property == other.property && line == other.line
    }
}

extension Finding {
    /// A property that `component` lacks. `authority` is what requires it.
    init(missing property: String, in component: Component, requiredBy authority: String) {
        let message = "\(component.name) has no \(property), which \(authority) requires; add one"
        self.init(property: property, line: component.number, message: message)

        if component.name == "VALARM" {
            kind = .unreadableAlarm
        } else if property == "DTSTART" {
            kind = .unreadableStart
        }
    }

    /// Words what libical found, and finds its line.
    init(_ violation: Violation, in component: Component, method: String?) {
        let name = violation.property
        let lines = component.properties.filter { $0.name == name }.map(\.number)
        let firstLine = lines.first ?? component.number
        let authority = method.map { "METHOD:\($0)" } ?? "RFC 5545"

        switch violation.problem {
        case .missing:
            self.init(missing: name, in: component, requiredBy: authority)
        case .forbidden:
            let message = "\(component.name) has \(name), which \(authority) does not allow there; remove it"
            self.init(property: name, kind: .strayLine, line: firstLine, message: message)
        case .repeated:
            let fault = "\(component.name) has \(name) \(lines.count.grouped) times"
            let secondLine = lines.dropFirst().first ?? firstLine
            self.init(property: name, line: secondLine, message: "\(fault), but \(authority) allows one; keep one")
        case .other(let detail):
            let rule = detail.prefix(1).lowercased() + detail.dropFirst()
            self.init(property: name, line: firstLine, message: "\(name) is not as \(authority) wants it: \(rule)")
        }
    }
}
