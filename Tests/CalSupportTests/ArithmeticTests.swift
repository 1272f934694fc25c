import CalSupport
import Testing

struct ArithmeticTests {
    @Test(arguments: [1, 7, 60])
    func divisionRoundsAsRealNumbersDo(divisor: Int) {
        for number in -130...130 {
            let exact = Double(number) / Double(divisor)
            #expect(number.floorDivided(by: divisor) == Int(exact.rounded(.down)))
            #expect(number.ceilDivided(by: divisor) == Int(exact.rounded(.up)))
            #expect(number.modulo(divisor) == number - divisor * Int(exact.rounded(.down)))
        }
    }

    @Test(arguments: [(2.9, 2), (-0.1, -1), (1e300, 10), (-Double.infinity, -10), (Double.nan, 0)])
    func anyRealNumberFloorsToOneWithinTheLimit(value: Double, expected: Int) {
        #expect(Int(flooring: value, limit: 10) == expected)
    }

    @Test func extremesAreHeldToTheLimit() {
        #expect([Int.min, 3, .max].map { $0.limited(to: 5) } == [-5, 3, 5])
    }

    @Test func binarySearchFindsEveryBoundaryAmongNegativeIndices() {
        let range = -9..<4
        for boundary in -9...4 {
            #expect(range.partitionPoint { $0 >= boundary } == boundary)
        }
        #expect([Int]().partitionPoint { $0 > 0 } == 0)
    }
}
