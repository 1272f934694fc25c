/// A set of the numbers from 0 to 63, as the bits of one word. Asking it costs a shift.
struct SmallSet: Sendable {
    static let all: SmallSet = SmallSet(bits: .max)

    private var bits: UInt64

    init(bits: UInt64 = 0) {
        self.bits = bits
    }

    var isEmpty: Bool { bits == 0 }

    func contains(_ number: Int) -> Bool {
        (bits >> number) & 1 == 1
    }

    mutating func insert(_ number: Int) {
        bits |= 1 << number
    }
}
