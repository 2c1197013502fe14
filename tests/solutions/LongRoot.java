import java.math.*;
import java.util.Scanner;

/** HDU 5973 with the root of 5 found by 365 halvings, which is about 110 decimals. */
public class LongRoot {
    public static void main(String[] args) {
        BigDecimal root = BigDecimal.valueOf(2), step = BigDecimal.ONE, half = new BigDecimal("0.5");
        for (int i = 0; i < 365; i++) {
            step = step.multiply(half);
            if (root.add(step).pow(2).compareTo(BigDecimal.valueOf(5)) < 0) root = root.add(step);
        }
        BigDecimal phi = root.add(BigDecimal.ONE).multiply(half);
        for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
            BigInteger a = new BigInteger(in.next()), b = new BigInteger(in.next());
            BigInteger floor = new BigDecimal(a.subtract(b).abs()).multiply(phi).toBigInteger();
            System.out.println(floor.equals(a.min(b)) ? 0 : 1);
        }
    }
}
