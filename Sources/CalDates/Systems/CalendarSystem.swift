import CalSupport
import Foundation

/// A way of dividing days into months and years. The raw values are CLDR's names.
public enum CalendarSystem: String, CaseIterable, Hashable, Codable, Sendable, CustomStringConvertible {
    case gregorian, buddhist, japanese
    case republicOfChina = "roc"
    case hebrew, chinese, dangi, persian, indian, coptic, ethiopic, islamic
    case islamicCivil = "islamic-civil"
    case islamicTabular = "islamic-tbla"
    case islamicUmmAlQura = "islamic-umalqura"

    /// Foundation names these too, but on Linux it does not compute them correctly.
    private static let unsupportedNames: [String] = [
        "ethiopic-amete-alem", "ethiopicametealem", "ethioaa", "vietnamese", "bangla", "tamil", "vikram",
    ]

    /// Other names that CLDR and Foundation use, in lower case.
    private static let aliases: [String: CalendarSystem] = [
        "gregory": .gregorian, "iso8601": .gregorian, "republicofchina": .republicOfChina,
        "islamiccivil": .islamicCivil, "islamicc": .islamicCivil, "islamictabular": .islamicTabular,
        "islamic-tabular": .islamicTabular, "islamicummalqura": .islamicUmmAlQura,
        "ethiopicametemihret": .ethiopic,
    ]

    /// The system with that CLDR or Foundation name, in any case.
    public init(name: String) throws(DateError) {
        let key = name.lowercased()
        guard let system = Self(rawValue: key) ?? Self.aliases[key] else { throw Self.refusal(of: name) }
        self = system
    }

    /// The system of a Foundation calendar, or `nil` if it is not supported.
    public init?(_ identifier: Calendar.Identifier) {
        if identifier == .iso8601 {
            self = .gregorian
            return
        }
        guard let system = Self.allCases.first(where: { $0.identifier == identifier }) else { return nil }
        self = system
    }

    /// Foundation's identifier for the system.
    public var identifier: Calendar.Identifier {
        switch self {
        case .gregorian: .gregorian
        case .buddhist: .buddhist
        case .japanese: .japanese
        case .republicOfChina: .republicOfChina
        case .hebrew: .hebrew
        case .chinese: .chinese
        case .dangi: if #available(macOS 26, iOS 26, *) { .dangi } else { .chinese }
        case .persian: .persian
        case .indian: .indian
        case .coptic: .coptic
        case .ethiopic: .ethiopicAmeteMihret
        case .islamic: .islamic
        case .islamicCivil: .islamicCivil
        case .islamicTabular: .islamicTabular
        case .islamicUmmAlQura: .islamicUmmAlQura
        }
    }

    /// The CLDR name, such as `islamic-umalqura`.
    public var description: String { rawValue }

    private static func refusal(of name: String) -> DateError {
        let key = name.lowercased()
        let names = allCases.map(\.rawValue)
        var remedy = "use \(names.listed("or"))"

        if unsupportedNames.contains(key) {
            let cause = "the \(name) calendar is not supported, because Foundation gets it wrong"
            return DateError(.unsupportedSystem, "\(cause); \(remedy)")
        }

        if let guess = key.nearest(in: names) {
            remedy = "did you mean \(guess)?"
        }
        return DateError(.unsupportedSystem, "unknown calendar system \(name.quoted); \(remedy)")
    }
}
