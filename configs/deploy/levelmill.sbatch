#!/usr/bin/env bash
# One pack on a Slurm cluster, from a folder that every node sees:
#   sbatch levelmill.sbatch JOB.toml PACK.h5
# A job that loses a node is queued again, and carries on from its checkpoint. Submit it again after a time-out.
#SBATCH --job-name=levelmill
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=08:00:00
#SBATCH --requeue
set -euo pipefail

mpirun --bind-to none levelmill generate "$1" -o "$2" --resume --json
