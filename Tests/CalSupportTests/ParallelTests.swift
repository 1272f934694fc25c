import CalSupport
import Testing

struct ParallelTests {
    @Test(arguments: [0, 1, 64, 65, 128, 1000])
    func resultsKeepTheirOrder(count: Int) {
        let range = -7..<(count - 7)
        #expect(range.concurrentMap { String($0) } == range.map { String($0) })
    }

    @Test(arguments: [3, 1000])
    func theOtherWorkRunsOnce(count: Int) {
        var runCount = 0
        let squares = (0..<count).concurrentMap({ $0 * $0 }, meanwhile: { runCount += 1 })

        #expect(squares == (0..<count).map { $0 * $0 })
        #expect(runCount == 1)
    }

    @Test(arguments: [3, 1000])
    func anErrorOfTheOtherWorkIsPassedOn(count: Int) {
        #expect(throws: CancellationError.self) {
            try (0..<count).concurrentMap({ $0 }, meanwhile: { throw CancellationError() })
        }
    }
}
