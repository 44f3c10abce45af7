#!/usr/bin/env bash
# One pack on a Slurm cluster, from a folder that every node sees:
#   sbatch levelmill.sbatch JOB.toml PACK.h5
# A job that loses a node is queued again, and carries on from its checkpoint. Submit it again after a time-out.
#SBATCH --job-name=levelmill
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=08:00:00
#SBATCH --requeue
set -euo pipefail

# --exclusive gives all the cores of a node, and only --mem=0 gives all its memory. In place of mpirun, `srun --mpi=pmix`
# will do; plain srun may start copies that know nothing of each other.
mpirun --bind-to none levelmill generate "$1" -o "$2" --resume --json
