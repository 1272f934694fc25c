extension DigitFormat {
    /// One wheel.
    public enum Part: Hashable, Sendable {
        case zeroToNine, zeroToFive, colon, decimalPoint

        /// How many rows differ. A separator has one.
        var radix: Int {
            switch self {
            case .zeroToNine: 10
            case .zeroToFive: 6
            case .colon, .decimalPoint: 1
            }
        }

        var isDigit: Bool { radix > 1 }

        func title(ofRow row: Int) -> String {
            switch self {
            case .zeroToNine, .zeroToFive: String(row)
            case .colon: ":"
            case .decimalPoint: "."
            }
        }
    }
}
