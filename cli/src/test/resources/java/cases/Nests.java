/** Which loop of a nest carries a dependence. The expectations are model-labelled. */
public class Nests {
    public static void main(String[] args) {
        int n = 12;
        double[][] a = new double[n][n];
        double[][] c = new double[n][n];
        for (int i = 0; i < n; i++) // expect: doall
            for (int j = 0; j < n; j++) // expect: doall
                a[i][j] = i + 0.5 * j;
        for (int i = 0; i < n; i++) { // expect: doall
            for (int j = 0; j < n; j++) { // expect: doall
                double sum = 0;
                for (int k = 0; k < n; k++) { // expect: reduction reduce(+:sum)
                    sum += a[i][k] * a[k][j];
                }
                c[i][j] = sum;
            }
        }
        for (int i = 1; i < n; i++) { // expect: blocked raw(c)
            for (int j = 0; j < c[i].length; j++) { // expect: doall
                c[i][j] = c[i - 1][j] / 2 + c[i][j];
            }
        }
        for (int i = 0; i < n; i++) { // expect: doall
            int j = 1;
            while (j < n) { // expect: blocked raw(c)
                c[i][j] = c[i][j - 1] / 2 + c[i][j];
                j++;
            }
        }
        System.out.println(c[n - 1][n - 1]);
    }
}
