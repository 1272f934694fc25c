import CalSupport

/// Random numbers that are the same in every run, so that a failure can be repeated.
package struct SeededGenerator: RandomNumberGenerator {
    private let seed: UInt64
    private var count: UInt64 = 0

    package init(seed: Int) {
        self.seed = UInt64(truncatingIfNeeded: seed)
    }

    package mutating func next() -> UInt64 {
        count += 1

        var hash = StableHash()
        for word in [seed, count, 0] {
            hash.add(word)
        }
        return hash.value
    }

    package mutating func int(_ range: ClosedRange<Int>) -> Int {
        Int.random(in: range, using: &self)
    }

    /// True once in `count` times.
    package mutating func oneIn(_ count: Int) -> Bool {
        int(1...count) == 1
    }

    package mutating func pick<Element>(_ choices: [Element]) -> Element {
        choices[int(0...choices.count - 1)]
    }
}
